/* The engines that shorten plans. Each is given an allowance of work, so the figures are exact. */
#include "garage/naive.h"
#include "garage/plan/layouts.h"
#include "puzzles/garage/engines.h"
#include "support/suite.h"

#include <stdlib.h>

static const EngineRow rows[] = {
    {&construct_engine, any_share},
    {&widening_engine, any_share},
};
static Example example;

static int moves_within(uint64_t allowance, size_t engine_count)
{
    const GarageOptions options = {.engines = rows, .engine_count = engine_count};
    const Bounds bounds = expect_true_answer(&example.garage, options, allowance, NAIVE_GAVE_UP);
    ck_assert(bounds.has_plan);
    return bounds.cost;
}

static void swap_final(uint32_t one, uint32_t other)
{
    const uint32_t kind = example.final[one];
    example.final[one] = example.final[other];
    example.final[other] = kind;
}

static int sum_of_distances(int side)
{
    int sum = 0;
    for (int to = 0; to < side * side; to++)
        for (int from = 0; from < side * side; from++)
            if (example.final[to] != GARAGE_EMPTY && example.initial[from] == example.final[to])
                sum += abs(from / side - to / side) + abs(from % side - to % side);
    return sum;
}

START_TEST(every_feature_gives_legal_plans)
{
    Random random = {_i};
    for (int round = 0; round < 60; round++) {
        const uint32_t empty_count = round % 2 ? 1 : random_between(&random, 2, 15);
        if (round % 3)
            draw_pillars(&example, &random, random_between(&random, 3, 7), 7, round % 20,
                         empty_count);
        else
            draw_corridors(&example, &random, 30, 4, 50, empty_count);
        scramble(&example, &random, 2000);
        example.garage.drives = random_below(&random, 2);
        if (random_below(&random, 3) == 0)
            merge_kinds(&example, 4);
        if (random_below(&random, 3) == 0)
            loosen(&example, &random, 50);
        ck_assert_int_le(moves_within(400000, COUNT_OF(rows)), moves_within(0, 1));
    }
}
END_TEST

START_TEST(retrievals_stay_legal)
{
    const EngineRow fetching[] = {rows[0], {&retrieval_beam_engine, any_share}};
    const GarageOptions options = {.engines = fetching, .engine_count = COUNT_OF(fetching)};
    Random random = {1};
    int saved = 0;
    for (int round = 0; round < 40; round++) {
        draw_pillars(&example, &random, 6, 8, round % 3 * 5, 1 + round / 2);
        if (round % 5 == 0)
            merge_kinds(&example, 6);
        ask_to_fetch(&example, &random, 10, 2);
        example.garage.drives = round % 2;
        const Bounds bounds = expect_true_answer(&example.garage, options, 300000, NAIVE_GAVE_UP);
        saved += bounds.has_plan ? moves_within(0, 1) - bounds.cost : 0;
    }
    ck_assert_int_gt(saved, 0);
}
END_TEST

/* Each step round the ring moves every car, and lets only one pass another. */
static void shuffle_a_ring_with_a_siding(uint32_t spot_count)
{
    Lane lanes[EXAMPLE_SPOTS];
    for (uint32_t spot = 0; spot < spot_count; spot++)
        lanes[spot] = (Lane){{spot, (spot + 1) % (spot_count - 1)}};
    example_grid(&example, 1, spot_count, 2);
    example_set_lanes(&example, lanes, spot_count);
    shuffle_spots(&(Random){1}, example.initial, spot_count);
}

START_TEST(a_siding_is_cleared_before_a_car_comes_round_to_it)
{
    shuffle_a_ring_with_a_siding(60);
    ck_assert_int_lt(moves_within(0, 1), 60 * 60 * 60 * 2 / 3);
}
END_TEST

START_TEST(a_plan_too_long_for_any_reply_ends_the_search)
{
    shuffle_a_ring_with_a_siding(1000);
    Budget budget = {.limit = 1 << 30};
    Effort effort = {.budget = &budget, .allowance = 150000000};
    const GarageAnswer answer =
        garage_solve(&example.garage, (GarageOptions){0}, &effort, &example.arena);
    ck_assert(answer.is_too_long && !answer.bounds.has_plan);
    ck_assert_int_eq(effort.halt, HALT_TOO_LARGE);
}
END_TEST

START_TEST(a_shuffled_grid_keeps_improving)
{
    Random random = {0};
    example_grid(&example, 10, 10, 1);
    scramble(&example, &random, 1000000);
    const int first = moves_within(0, 1), soon = moves_within(4000000, COUNT_OF(rows));
    const int later = moves_within(30000000, COUNT_OF(rows));
    ck_assert_int_lt(soon, first);
    ck_assert_int_lt(later, soon);
    ck_assert_int_le(later, 1.8 * sum_of_distances(10));
}
END_TEST

START_TEST(a_small_change_gets_a_small_plan)
{
    example_grid(&example, 10, 10, 3);
    swap_final(44, 45);
    ck_assert_int_lt(moves_within(100000, 1), 60);
    /* The only empty spot must go to the far corner and back. */
    example_grid(&example, 32, 32, 1);
    swap_final(0, 1);
    swap_final(1, 2);
    ck_assert_int_lt(moves_within(1000000, 1), 2 * 62 + 80);
}
END_TEST

START_TEST(the_largest_grids_get_a_plan_in_a_quarter_of_a_second_of_work)
{
    Random random = {_i};
    draw_pillars(&example, &random, 32, 32, 10 * (_i / 2), 1 + _i % 2);
    scramble(&example, &random, 2000000);
    ck_assert_int_lt(moves_within(25000000, 1), 400000);
}
END_TEST

START_TEST(a_halt_anywhere_is_clean)
{
    Random random = {_i};
    draw_corridors(&example, &random, 80, 6, 70, 1 + _i % 3);
    scramble(&example, &random, 20000);
    if (_i % 2)
        loosen(&example, &random, 30);
    if (_i % 4 == 0)
        ask_to_fetch(&example, &random, 40, 20);
    example.garage.drives = _i >= 4;
    for (size_t step = 1; step < 80; step++) {
        Budget budget = {.limit = step % 2 ? 1 << 30 : 100 * step * step};
        Arena arena = {.budget = &budget};
        Effort effort = {.budget = &budget, .allowance = 4000 * step};
        const GarageAnswer answer =
            garage_solve(&example.garage, (GarageOptions){0}, &effort, &arena);
        ck_assert_int_ne(effort.halt, HALT_FAULT);
        ck_assert(!example.garage.final || answer.bounds.outcome != OUTCOME_UNSOLVABLE);
        arena_release_all(&arena);
        ck_assert_uint_eq(budget.used, 0);
    }
}
END_TEST

static void close_example(void)
{
    example_close(&example);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, close_example);
    tcase_add_loop_test(tests, every_feature_gives_legal_plans, 0, 3);
    tcase_add_loop_test(tests, a_halt_anywhere_is_clean, 0, 6);
    tcase_add_test(tests, retrievals_stay_legal);
    tcase_add_test(tests, a_siding_is_cleared_before_a_car_comes_round_to_it);
    tcase_add_test(tests, a_plan_too_long_for_any_reply_ends_the_search);
    tcase_add_test(tests, a_shuffled_grid_keeps_improving);
    tcase_add_test(tests, a_small_change_gets_a_small_plan);
    tcase_add_loop_test(tests, the_largest_grids_get_a_plan_in_a_quarter_of_a_second_of_work, 0, 8);
}
