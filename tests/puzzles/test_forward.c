#include "puzzles/lot/forward/forward.h"
#include "puzzles/lot/forward/walk.h"
#include "support/lots.h"
#include "support/naive.h"
#include "support/suite.h"

#include <stdlib.h>

enum { NAIVE_STATES = 4000, LOTS_PER_SEED = 60 };

static const char *const roomy_lot =
    "BB.C..../...C.DD./.AAC..E./F.....E./F.GG..../....HH../.I...J../.I...J..";

static Budget budget = {.limit = 1 << 30};

static LotAnswer search(const Lot *lot, uint64_t work_per_turn, Effort *effort, Arena *arena)
{
    LotAnswer answer = {.arena = arena, .effort = effort};
    Placements placements;
    placements_init(&placements, lot);
    LotProblem problem = {lot, &placements, .effort = effort, .answer = &answer};
    void *forward = forward_engine.open(&problem);
    if (!forward)
        return answer;
    while (problem_is_open(&problem) && forward_engine.run(forward, work_per_turn)) {
    }
    forward_engine.close(forward);
    return answer;
}

/* Small and roomy, or large and crowded: either way the states are few. */
static Lot countable_lot(Random *random)
{
    const int longest = random_below(random, 4) ? 7 : LOT_MAX_SIDE;
    const int rows = random_between(random, 3, longest), cols = random_between(random, 3, longest);
    return random_lot(random, rows, cols, rows * cols > 49 ? 95 : random_between(random, 40, 80));
}

START_TEST(the_optimum_is_the_naive_one)
{
    Random random = {_i};
    int compared = 0;
    for (int i = 0; i < LOTS_PER_SEED; i++) {
        const Lot lot = countable_lot(&random);
        const int optimum = naive_optimum(&lot, NAIVE_STATES);
        if (optimum == NAIVE_GAVE_UP || optimum == 0)
            continue;
        compared++;
        Arena arena = {.budget = &budget};
        const LotAnswer answer = search(&lot, 50, &(Effort){.budget = &budget}, &arena);
        ck_assert_int_eq(answer.bounds.outcome, optimum > 0 ? OUTCOME_SOLVED : OUTCOME_UNSOLVABLE);
        ck_assert(optimum < 0 || plan_cost(answer.plan, lot.metric) == optimum);
        ck_assert(optimum < 0 || naive_replays(&lot, answer.plan));
        arena_release_all(&arena);
        ck_assert_uint_eq(budget.used, 0);
    }
    ck_assert_int_gt(compared, LOTS_PER_SEED / 3);
}
END_TEST

START_TEST(skipped_moves_change_neither_the_states_nor_their_depths)
{
    Random random = {1000 + _i};
    for (int i = 0; i < LOTS_PER_SEED / 3; i++) {
        const Lot lot = countable_lot(&random);
        size_t count = 0;
        Positions *states = naive_reachable(&lot, NAIVE_STATES, &count);
        if (!states)
            continue;
        Placements placements;
        placements_init(&placements, &lot);
        Effort effort = {.budget = &budget};
        Walk walk;
        uint64_t state[MAX_PLACEMENT_WORDS];
        placements_encode(&placements, &lot.start, state);
        ck_assert(walk_open(&walk, &placements, state, placements.all, NULL, &effort));
        while (walk_advance(&walk)) {
        }
        ck_assert_uint_eq(walk.bfs.count, count);
        bool is_in_order = true;
        for (size_t k = 0, depth = 0; k < count; k++) {
            depth += k == walk.bfs.layer_ends[depth];
            placements_encode(&placements, &states[k], state);
            const uint32_t index = bfs_find(&walk.bfs, state);
            is_in_order &= index != BFS_NONE && bfs_depth_of(&walk.bfs, index) == depth;
        }
        ck_assert(is_in_order);
        walk_close(&walk);
        free(states);
    }
}
END_TEST

START_TEST(any_shortage_of_memory_leaves_a_true_bound)
{
    Lot lot = lot_from_text(roomy_lot);
    lot.metric = METRIC_STEPS;
    const int optimum = naive_optimum(&lot, 2000000);
    ck_assert_int_gt(optimum, 5);
    LotAnswer answer = {0};
    for (size_t limit = 100; answer.bounds.outcome != OUTCOME_SOLVED; limit += limit / 4) {
        Budget small = {.limit = limit};
        Effort effort = {.budget = &small};
        Arena arena = {.budget = &small};
        answer = search(&lot, UINT64_MAX, &effort, &arena);
        ck_assert(answer.bounds.outcome == OUTCOME_SOLVED || effort.halt == HALT_MEMORY);
        ck_assert_int_ne(answer.bounds.outcome, OUTCOME_UNSOLVABLE);
        ck_assert_int_le(answer.bounds.lower_bound, optimum);
        arena_release_all(&arena);
        ck_assert_uint_eq(small.used, 0);
    }
    ck_assert_int_eq(answer.bounds.lower_bound, optimum);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_optimum_is_the_naive_one, 0, 20);
    tcase_add_loop_test(tests, skipped_moves_change_neither_the_states_nor_their_depths, 0, 20);
    tcase_add_test(tests, any_shortage_of_memory_leaves_a_true_bound);
}
