#include "garage/garages.h"
#include "garage/naive.h"
#include "puzzles/garage/hint.h"
#include "puzzles/garage/rules.h"
#include "support/suite.h"

static Budget budget = {.limit = 1 << 30};
static Example example;

static void expect_optimum(const Garage *garage, GarageMethod method, int optimum)
{
    const Bounds bounds = expect_true_answer(garage, (GarageOptions){.method = method}, 0, optimum);
    ck_assert_int_eq(bounds.outcome, optimum < 0 ? OUTCOME_UNSOLVABLE : OUTCOME_SOLVED);
}

START_TEST(every_method_finds_the_naive_optimum)
{
    Random random = {_i};
    for (int round = 0; round < 300; round++) {
        example_seeded(&example, &random, 6 + round % 4, WITH_EVERYTHING);
        const int optimum = naive_garage_optimum(&example.garage);
        expect_optimum(&example.garage, GARAGE_METHOD_AUTO, optimum);
        expect_optimum(&example.garage, GARAGE_METHOD_BFS, optimum);
    }
}
END_TEST

START_TEST(no_lanes_need_no_search)
{
    Random random = {_i};
    for (int round = 0; round < 400; round++) {
        example_seeded(&example, &random, 7 + round % 2,
                       WITH_EVERYTHING & ~(WITH_GRID | WITH_LANES));
        expect_optimum(&example.garage, GARAGE_METHOD_AUTO, naive_garage_optimum(&example.garage));
    }
}
END_TEST

static int optimum_after(GarageState *state, GarageMove move)
{
    garage_restart(state);
    ck_assert_int_eq(garage_judge(state, move), GARAGE_MOVE_LEGAL);
    garage_play(state, move);
    Garage after = *state->garage;
    after.initial = state->spots;
    if (move.to == GARAGE_OUT) {
        after.wanted++;
        after.wanted_count--;
    }
    return naive_garage_optimum(&after);
}

START_TEST(hints_rank_each_legal_move_by_its_optimum)
{
    Random random = {11};
    for (int round = 0; round < 200; round++) {
        example_seeded(&example, &random, 6, WITH_EVERYTHING);
        const uint32_t count = example.garage.spot_count;
        GarageHints hints;
        GarageState state;
        ck_assert(
            garage_hints(&example.garage, &hints, &(Effort){.budget = &budget}, &example.arena));
        ck_assert(garage_start(&state, &example.garage, &example.arena));
        size_t legal = 0;
        for (uint32_t from = 0; from < count; from++)
            for (uint32_t to = 0; to <= count; to++)
                legal += garage_judge(&state, (GarageMove){from, to < count ? to : GARAGE_OUT}) ==
                         GARAGE_MOVE_LEGAL;
        ck_assert_uint_eq(hints.count, legal);
        ck_assert_int_ne(hints.outcome, OUTCOME_LIMIT_REACHED);
        for (size_t i = 0; i < hints.count; i++) {
            const int left = hints.hints[i].moves_left;
            ck_assert_int_eq(left, optimum_after(&state, hints.hints[i].move));
            ck_assert(i == 0 || (unsigned)hints.hints[i - 1].moves_left <= (unsigned)left);
        }
    }
}
END_TEST

/* The spot that the documented rule empties next. */
static uint32_t next_by_the_rule(const GarageState *state, uint32_t empty)
{
    const uint32_t *final = state->garage->final;
    uint32_t from = 0;
    while (final[empty] ? state->spots[from] != final[empty] : state->spots[from] == final[from])
        from++;
    return from;
}

START_TEST(distinct_cars_move_in_the_fixed_order)
{
    Random random = {7};
    for (int round = 0; round < 300; round++) {
        example_grid(&example, 1, 2 + round % 5, 1);
        example.garage.roads = NULL;
        shuffle_spots(&random, example.initial, example.garage.spot_count);
        shuffle_spots(&random, example.final, example.garage.spot_count);
        const GarageAnswer answer = garage_solve(&example.garage, (GarageOptions){.method = _i},
                                                 &(Effort){.budget = &budget}, &example.arena);
        GarageState state;
        ck_assert(garage_start(&state, &example.garage, &example.arena));
        for (size_t i = 0; i < answer.plan.count; i++) {
            const GarageMove move = answer.plan.moves[i];
            ck_assert_uint_eq(move.from, next_by_the_rule(&state, move.to));
            garage_play(&state, move);
        }
        ck_assert(garage_is_done(&state));
    }
}
END_TEST

START_TEST(the_largest_garage_of_swapped_pairs_takes_three_moves_a_pair)
{
    static uint32_t initial[GARAGE_MAX_SPOTS], final[GARAGE_MAX_SPOTS];
    for (uint32_t i = 2; i < GARAGE_MAX_SPOTS; i++) {
        initial[i] = i;
        final[i] = i ^ 1;
    }
    const Garage garage = {GARAGE_MAX_SPOTS, GARAGE_MAX_SPOTS, .initial = initial, .final = final};
    expect_optimum(&garage, GARAGE_METHOD_AUTO, (GARAGE_MAX_SPOTS - 2) / 2 * 3);
}
END_TEST

/* One of the 8-puzzle's two hardest positions, 31 moves deep. */
static const Garage *hardest_8_puzzle(void)
{
    example_rearranging(&example, "fdg/he./cba", "abc/def/gh.");
    return &example.garage;
}

START_TEST(sliding_tiles_have_their_known_answers)
{
    expect_optimum(hardest_8_puzzle(), GARAGE_METHOD_AUTO, 31);
    example_rearranging(&example, "abcd/efgh/ijkl/mon.", "abcd/efgh/ijkl/mno.");
    expect_optimum(&example.garage, GARAGE_METHOD_AUTO, NAIVE_UNSOLVABLE);
}
END_TEST

START_TEST(any_limit_leaves_a_true_bound)
{
    const Garage *garage = hardest_8_puzzle();
    Bounds bounds = {0};
    for (size_t limit = 100; bounds.outcome != OUTCOME_SOLVED; limit += limit / 8) {
        Budget small = {.limit = _i ? limit : budget.limit};
        Effort effort = {.budget = &small, .allowance = _i ? 0 : limit};
        Arena arena = {.budget = &small};
        bounds = garage_solve(garage, (GarageOptions){0}, &effort, &arena).bounds;
        ck_assert(bounds.outcome == OUTCOME_SOLVED ||
                  effort.halt == (_i ? HALT_MEMORY : HALT_ALLOWANCE));
        ck_assert_int_ne(bounds.outcome, OUTCOME_UNSOLVABLE);
        ck_assert_int_le(bounds.lower_bound, 31);
        arena_release_all(&arena);
        ck_assert_uint_eq(small.used, 0);
    }
}
END_TEST

static void *offer_a_jump(void *problem)
{
    garage_offer_plan(problem, &(GarageMove){0, 2}, 1);
    return NULL;
}

static void *offer_half_the_job(void *problem)
{
    garage_offer_plan(problem, &(GarageMove){0, 1}, 1);
    return NULL;
}

START_TEST(a_wrong_plan_is_a_fault_and_never_an_answer)
{
    example_rearranging(&example, "a..", "..a");
    const EngineRow row = {&(Engine){.open = _i ? offer_a_jump : offer_half_the_job}, any_share};
    Effort effort = {.budget = &budget};
    const GarageAnswer answer =
        garage_solve(&example.garage, (GarageOptions){.engines = &row, .engine_count = 1}, &effort,
                     &example.arena);
    ck_assert_int_eq(effort.halt, HALT_FAULT);
    ck_assert_int_eq(answer.bounds.outcome, OUTCOME_LIMIT_REACHED);
    ck_assert(!answer.bounds.has_plan);
}
END_TEST

/* The rules search all the floor for each of these drives, which must not outlast the limit. */
START_TEST(a_long_replay_stops_at_the_limit)
{
    enum { SIDE = 32, LAST = SIDE * SIDE - 1, ALLOWANCE = 100000 };
    static GarageMove moves[20001];
    example_grid(&example, SIDE, SIDE, LAST);
    example.final[0] = GARAGE_EMPTY;
    example.final[LAST] = example.initial[0];
    example.garage.drives = true;
    for (int i = 0; i < COUNT_OF(moves); i++)
        moves[i] = i % 2 ? (GarageMove){LAST, 0} : (GarageMove){0, LAST};
    Effort effort = {.budget = &budget, .allowance = ALLOWANCE};
    const GarageOptions options = {.known = &(GaragePlan){moves, COUNT_OF(moves)}};
    ck_assert(!garage_solve(&example.garage, options, &effort, &example.arena).bounds.has_plan);
    ck_assert_int_eq(effort.halt, HALT_ALLOWANCE);
    ck_assert_uint_lt(effort.work, 10 * ALLOWANCE);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_method_finds_the_naive_optimum, 0, 6);
    tcase_add_loop_test(tests, no_lanes_need_no_search, 0, 2);
    tcase_add_test(tests, hints_rank_each_legal_move_by_its_optimum);
    tcase_add_loop_test(tests, distinct_cars_move_in_the_fixed_order, GARAGE_METHOD_AUTO,
                        GARAGE_METHOD_BFS + 1);
    tcase_add_test(tests, the_largest_garage_of_swapped_pairs_takes_three_moves_a_pair);
    tcase_add_test(tests, sliding_tiles_have_their_known_answers);
    tcase_add_loop_test(tests, any_limit_leaves_a_true_bound, 0, 2);
    tcase_add_loop_test(tests, a_wrong_plan_is_a_fault_and_never_an_answer, 0, 2);
    tcase_add_test(tests, a_long_replay_stops_at_the_limit);
}
