/* Each engine that proves rearrangements, alone. */
#include "garage/garages.h"
#include "garage/naive.h"
#include "puzzles/garage/rearrange/engines.h"
#include "support/suite.h"

enum { ON_LANES = WITH_FINAL | WITH_GRID | WITH_LANES | WITH_ANY | WITH_DRIVE };

static Example example;

static int always(const void *problem)
{
    (void)problem;
    return 1;
}

static Bounds solve_alone(const Engine *engine, uint64_t allowance, int optimum)
{
    const EngineRow row = {engine, always};
    return expect_true_answer(&example.garage, (GarageOptions){.engines = &row, .engine_count = 1},
                              allowance, optimum);
}

START_TEST(meeting_settles_every_small_garage)
{
    Random random = {_i};
    for (int round = 0; round < 300; round++) {
        example_seeded(&example, &random, 6 + round % 4, ON_LANES);
        const int optimum = naive_garage_optimum(&example.garage);
        ck_assert_int_eq(solve_alone(&meet_engine, 0, optimum).outcome,
                         optimum < 0 ? OUTCOME_UNSOLVABLE : OUTCOME_SOLVED);
    }
}
END_TEST

START_TEST(deepening_finds_the_naive_optimum)
{
    Random random = {_i};
    for (int round = 0; round < 300; round++) {
        example_seeded(&example, &random, 6 + round % 5, ON_LANES & ~WITH_DRIVE);
        const int optimum = naive_garage_optimum(&example.garage);
        const Bounds bounds = solve_alone(&deepening_engine, optimum < 0 ? 20000 : 0, optimum);
        ck_assert(optimum < 0 || bounds.outcome == OUTCOME_SOLVED);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, meeting_settles_every_small_garage, 0, 3);
    tcase_add_loop_test(tests, deepening_finds_the_naive_optimum, 0, 3);
}
