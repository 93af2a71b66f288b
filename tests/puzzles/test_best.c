#include "puzzles/lot/best/best.h"
#include "puzzles/lot/best/descent.h"
#include "puzzles/lot/best/jam.h"
#include "puzzles/lot/best/sampler.h"
#include "puzzles/lot/best/shorten.h"
#include "puzzles/lot/cubes/reach.h"
#include "puzzles/lot/solve.h"
#include "support/lots.h"
#include "support/naive.h"
#include "support/suite.h"

#include <string.h>

enum { NAIVE_STATES = 2000, SEEDS = 20, LOTS_PER_SEED = 150, AMPLE_WORK = 20000000, ANY_PLAN = -1 };

static Budget budget = {.limit = 1 << 30};

typedef struct {
    Placements placements;
    Effort effort;
    Pairs pairs;
    Arena arena;
} Bench;

static bool bench_open(Bench *bench, const Lot *lot, Budget *memory, bool narrows_pairs)
{
    placements_init(&bench->placements, lot);
    bench->effort = (Effort){.budget = memory};
    bench->arena = (Arena){.budget = memory};
    return pairs_open(&bench->pairs, &bench->placements, &bench->effort) &&
           (!narrows_pairs || pairs_keep_reachable(&bench->pairs));
}

static void bench_close(Bench *bench)
{
    pairs_close(&bench->pairs);
    arena_release_all(&bench->arena);
    ck_assert_uint_eq(bench->effort.budget->used, 0);
}

/* Runs in turns until the work is spent, or the cost of the plan comes down to `lower_bound`. */
static LotAnswer search(Bench *bench, int lower_bound, uint64_t work, uint64_t work_per_turn)
{
    LotAnswer answer = {.arena = &bench->arena, .effort = &bench->effort};
    answer.bounds.lower_bound = lower_bound == ANY_PLAN ? 0 : lower_bound;
    LotProblem problem = {bench->placements.lot, &bench->placements, &bench->pairs, &bench->effort,
                          .answer = &answer};
    bench->effort.allowance = bench->effort.work + work;
    void *best = best_engine.open(&problem);
    while (best && problem_is_open(&problem) &&
           !(lower_bound == ANY_PLAN && answer.bounds.has_plan))
        best_engine.run(best, work_per_turn);
    if (best)
        best_engine.close(best);
    return answer;
}

static Lot unsolved_lot(Random *random, int rows, int cols, int percent_full)
{
    for (;;) {
        const Lot lot = random_lot(random, rows, cols, percent_full);
        if (!lot_is_goal(&lot, lot.start.of[lot.target]))
            return lot;
    }
}

START_TEST(small_lots_get_their_optimum)
{
    Random random = {_i};
    for (int solvable = 0; solvable < LOTS_PER_SEED / 2;) {
        int optimum = 0;
        const Lot lot = known_lot(&random, &optimum);
        if (optimum == NAIVE_UNSOLVABLE)
            continue;
        Bench bench;
        ck_assert(bench_open(&bench, &lot, &budget, solvable++ % 2));
        const LotAnswer answer = search(&bench, optimum, AMPLE_WORK, 1000);
        ck_assert_int_eq(answer.bounds.outcome, OUTCOME_SOLVED);
        ck_assert(naive_replays(&lot, answer.plan));
        ck_assert_int_eq(plan_cost(answer.plan, lot.metric), optimum);
        bench_close(&bench);
    }
}
END_TEST

static JamResult look_for_jam(Bench *bench)
{
    Jam *jam = jam_open(&bench->pairs);
    JamResult result = jam ? JAM_UNDECIDED : JAM_GIVEN_UP;
    while (result == JAM_UNDECIDED && bench->effort.halt == HALT_NONE)
        result = jam_advance(jam);
    jam_close(jam);
    return result;
}

START_TEST(a_jam_is_proven_just_where_there_is_no_solution)
{
    Random random = {100 + _i};
    int proven = 0;
    for (int i = 0; i < LOTS_PER_SEED; i++) {
        int optimum = 0;
        const Lot lot = known_lot(&random, &optimum);
        Bench bench;
        ck_assert(bench_open(&bench, &lot, &budget, i % 2));
        const JamResult result = look_for_jam(&bench);
        ck_assert_int_eq(result, optimum == NAIVE_UNSOLVABLE ? JAM_PROVEN : JAM_GIVEN_UP);
        proven += result == JAM_PROVEN;
        bench_close(&bench);
    }
    ck_assert_int_gt(proven, LOTS_PER_SEED / 10);
}
END_TEST

/* Deeper than the naive search can bear, and with pairs that rule out only overlaps. */
START_TEST(a_jam_is_proven_just_where_the_forward_engine_finds_one)
{
    Random random = {600 + _i};
    int counts[2] = {0};
    while (counts[0] < 5 || counts[1] < 5) {
        const Lot lot = unsolved_lot(&random, 7, 7, 75);
        Bench bench;
        ck_assert(bench_open(&bench, &lot, &budget, false));
        Effort brief = {.budget = &budget, .allowance = 100000};
        const Bounds known = lot_solve_with(&lot, 1 << ENGINE_FORWARD, &brief, &bench.arena).bounds;
        const bool is_jammed = known.outcome == OUTCOME_UNSOLVABLE;
        if (known.outcome != OUTCOME_LIMIT_REACHED && known.lower_bound >= 10) {
            ck_assert_int_eq(look_for_jam(&bench), is_jammed ? JAM_PROVEN : JAM_GIVEN_UP);
            counts[is_jammed]++;
        }
        bench_close(&bench);
    }
}
END_TEST

START_TEST(a_shortage_of_memory_proves_no_jam)
{
    const Lot lot = lot_from_text("II.JJ.G./QTU.KKG./QTUL.BRR/AAML.BV./FFM.PBV./.EM.PHCC/.E.DDHSS/"
                                  "OO..NNN.");
    Halt halt = HALT_MEMORY;
    for (size_t limit = 100000; halt == HALT_MEMORY; limit += 10000) {
        Budget small = {.limit = limit};
        Bench bench;
        ck_assert(bench_open(&bench, &lot, &small, false));
        ck_assert_int_ne(look_for_jam(&bench), JAM_PROVEN);
        halt = bench.effort.halt;
        bench_close(&bench);
    }
    ck_assert_int_eq(halt, HALT_NONE);
}
END_TEST

START_TEST(no_height_exceeds_the_steps_to_the_goal)
{
    Random random = {200 + _i};
    for (int solvable = 0; solvable < 10;) {
        int optimum = 0;
        Lot lot = known_lot(&random, &optimum);
        if (optimum < 4)
            continue;
        solvable++;
        lot.metric = METRIC_STEPS;
        Bench bench;
        Descent descent;
        ck_assert(bench_open(&bench, &lot, &budget, _i % 2));
        ck_assert(descent_open(&descent, &bench.pairs));
        while (!descent_advance(&descent)) {
        }
        Lot later = lot;
        for (size_t i = 0; i < descent.count; i++) {
            uint64_t state[MAX_PLACEMENT_WORDS];
            Nearby nearby;
            placements_encode(&bench.placements, &later.start, state);
            boxes_find_nearby(&descent.learner.boxes, state, &nearby);
            const int steps = naive_optimum(&later, NAIVE_STATES);
            ck_assert_int_gt(nearby.height, 0);
            ck_assert(steps == NAIVE_GAVE_UP || nearby.height <= steps);
            later.start.of[descent.slides[i].car] = descent.slides[i].to;
        }
        descent_close(&descent);
        bench_close(&bench);
    }
}
END_TEST

START_TEST(the_sampler_gives_legal_plans_just_where_there_are_any)
{
    Random random = {500 + _i};
    int plans = 0, refutations = 0;
    while (plans < 60 || refutations < 1) {
        int optimum = 0;
        const Lot lot = known_lot(&random, &optimum);
        if (optimum == NAIVE_UNSOLVABLE && refutations > 0)
            continue;
        Bench bench;
        ck_assert(bench_open(&bench, &lot, &budget, plans % 2));
        Sampler sampler;
        ck_assert(sampler_open(&sampler, &bench.pairs));
        int found = 0;
        while (found < 3 && !sampler_is_exhausted(&sampler)) {
            const Plan plan = sampler_advance(&sampler);
            ck_assert(plan.count == 0 || naive_replays(&lot, plan));
            ck_assert(optimum == NAIVE_UNSOLVABLE || sampler.too_few < optimum);
            found += plan.count > 0;
        }
        ck_assert_int_eq(found, optimum == NAIVE_UNSOLVABLE ? 0 : 3);
        plans += found;
        refutations += found == 0;
        sampler_close(&sampler);
        bench_close(&bench);
    }
}
END_TEST

START_TEST(every_change_to_a_plan_is_legal_and_no_dearer)
{
    Random random = {300 + _i};
    const Lot lot = unsolved_lot(&random, random_between(&random, 8, LOT_MAX_SIDE),
                                 random_between(&random, 8, LOT_MAX_SIDE), 60);
    Bench bench;
    ck_assert(bench_open(&bench, &lot, &budget, false));
    const LotAnswer answer = search(&bench, ANY_PLAN, AMPLE_WORK, 10000);
    ck_assert(answer.bounds.has_plan || answer.bounds.outcome == OUTCOME_UNSOLVABLE);
    Shortener shortener;
    ck_assert(shortener_open(&shortener, &lot, answer.plan.count, &bench.effort, &bench.arena));
    if (answer.bounds.has_plan)
        shortener_begin(&shortener, answer.plan);
    for (int i = 0, cost = INT16_MAX; answer.bounds.has_plan && i < 500; i++) {
        shortener_advance(&shortener);
        ck_assert(naive_replays(&lot, shortener.plan));
        ck_assert_int_le(plan_cost(shortener.plan, lot.metric), cost);
        cost = plan_cost(shortener.plan, lot.metric);
    }
    bench_close(&bench);
}
END_TEST

START_TEST(the_plan_depends_on_the_work_but_not_on_its_turns)
{
    Random random = {400 + _i};
    const Lot lot = unsolved_lot(&random, 12, 12, 70);
    Bench one, other;
    Budget other_budget = {.limit = budget.limit};
    ck_assert(bench_open(&one, &lot, &budget, true) &&
              bench_open(&other, &lot, &other_budget, true));
    const LotAnswer whole = search(&one, 0, AMPLE_WORK / 10, UINT64_MAX);
    const LotAnswer split = search(&other, 0, AMPLE_WORK / 10, 100);
    ck_assert(whole.bounds.has_plan || whole.bounds.outcome == OUTCOME_UNSOLVABLE);
    ck_assert_int_eq(whole.bounds.outcome, split.bounds.outcome);
    ck_assert_uint_eq(whole.plan.count, split.plan.count);
    ck_assert(!whole.bounds.has_plan ||
              !memcmp(whole.plan.slides, split.plan.slides, whole.plan.count * sizeof(Slide)));
    bench_close(&one);
    bench_close(&other);
}
END_TEST

START_TEST(any_shortage_of_memory_ends_cleanly)
{
    const bool is_solvable = _i;
    const Lot lot = lot_from_text(is_solvable ? "..B.../..B.../AAB.../....../....../CCC..."
                                              : "..B.../..B.../AAB.../....../....../CCCDD.");
    Outcome outcome = OUTCOME_LIMIT_REACHED;
    for (size_t limit = 100; outcome == OUTCOME_LIMIT_REACHED; limit += limit / 8) {
        Budget small = {.limit = limit};
        Bench bench;
        if (bench_open(&bench, &lot, &small, false))
            outcome = search(&bench, 3, AMPLE_WORK, UINT64_MAX).bounds.outcome;
        ck_assert(outcome != OUTCOME_LIMIT_REACHED || bench.effort.halt == HALT_MEMORY);
        bench_close(&bench);
    }
    ck_assert_int_eq(outcome, is_solvable ? OUTCOME_SOLVED : OUTCOME_UNSOLVABLE);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, small_lots_get_their_optimum, 0, SEEDS);
    tcase_add_loop_test(tests, a_jam_is_proven_just_where_there_is_no_solution, 0, SEEDS);
    tcase_add_loop_test(tests, a_jam_is_proven_just_where_the_forward_engine_finds_one, 0, 6);
    tcase_add_test(tests, a_shortage_of_memory_proves_no_jam);
    tcase_add_loop_test(tests, no_height_exceeds_the_steps_to_the_goal, 0, 6);
    tcase_add_loop_test(tests, the_sampler_gives_legal_plans_just_where_there_are_any, 0, 10);
    tcase_add_loop_test(tests, every_change_to_a_plan_is_legal_and_no_dearer, 0, SEEDS);
    tcase_add_loop_test(tests, the_plan_depends_on_the_work_but_not_on_its_turns, 0, 6);
    tcase_add_loop_test(tests, any_shortage_of_memory_ends_cleanly, 0, 2);
}
