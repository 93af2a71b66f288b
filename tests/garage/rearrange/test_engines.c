/* Each engine that proves rearrangements, alone. */
#include "garage/garages.h"
#include "garage/naive.h"
#include "puzzles/garage/engines.h"
#include "support/suite.h"

#include <string.h>

enum { ON_LANES = WITH_FINAL | WITH_GRID | WITH_LANES | WITH_ANY | WITH_DRIVE };

static const Engine *const engines[] = {&direct_engine, &deepening_engine, &local_engine,
                                        &driving_engine, &meet_engine};

static Example example;

static Bounds solve_alone(const Engine *engine, uint64_t allowance, int optimum)
{
    const EngineRow row = {engine, any_share};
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

START_TEST(driving_finds_the_naive_optimum)
{
    Random random = {_i};
    for (int round = 0; round < 300; round++) {
        example_seeded(&example, &random, 6 + round % 4, ON_LANES);
        example.garage.drives = true;
        const int optimum = naive_garage_optimum(&example.garage);
        const Bounds bounds = solve_alone(&driving_engine, optimum < 0 ? 20000 : 0, optimum);
        ck_assert(optimum < 0 || bounds.outcome == OUTCOME_SOLVED);
    }
}
END_TEST

/* These two are true on any garage, and settle most that can be solved. */
START_TEST(the_specialists_agree_with_the_naive_search)
{
    const Engine *engine = _i % 2 ? &local_engine : &direct_engine;
    Random random = {_i};
    int solvable = 0, solved = 0;
    for (int round = 0; round < 400; round++) {
        example_seeded(&example, &random, 6 + round % 5,
                       ON_LANES & ~WITH_DRIVE & ~(_i % 2 * WITH_ANY));
        const int optimum = naive_garage_optimum(&example.garage);
        solvable += optimum > 0;
        solved +=
            solve_alone(engine, optimum < 0 ? 20000 : 200000, optimum).outcome == OUTCOME_SOLVED &&
            optimum > 0;
    }
    ck_assert_int_gt(solved, _i % 2 ? solvable * 9 / 10 : solvable / 3);
}
END_TEST

static void swap_spots(uint32_t one, uint32_t other)
{
    const uint32_t kind = example.initial[one];
    example.initial[one] = example.initial[other];
    example.initial[other] = kind;
}

/* A grid with its spots shuffled, and some lanes closed or added across a corner. */
static void draw_grid(Random *random, uint32_t rows, uint32_t columns, uint32_t empty_count,
                      uint32_t kinds)
{
    const uint32_t count = rows * columns;
    example_grid(&example, rows, columns, empty_count);
    for (uint32_t spot = 0; spot < count - empty_count; spot++)
        example.final[spot] = 1 + spot % kinds;
    shuffle_spots(random, example.final, count);
    memcpy(example.initial, example.final, sizeof example.initial);
    Lane lanes[2 * EXAMPLE_SPOTS];
    size_t lane_count = grid_lanes(count, columns, lanes);
    for (int closed = random_below(random, 3); closed > 0; closed--, lane_count--)
        lanes[random_below(random, (int)lane_count)] = lanes[lane_count - 1];
    if (random_below(random, 4) == 0)
        lanes[lane_count++] = (Lane){{0, columns + 1}};
    example_set_lanes(&example, lanes, lane_count);
}

/* Where the naive search gives up, one engine checks another. Returns whether both settled it. */
static bool agrees_with(const Engine *engine, const Engine *judge, uint64_t allowance)
{
    const Bounds judged = solve_alone(judge, allowance, NAIVE_GAVE_UP);
    const Bounds bounds = solve_alone(
        engine, allowance, judged.outcome == OUTCOME_SOLVED ? judged.cost : NAIVE_GAVE_UP);
    ck_assert(!bounds.has_plan ||
              (judged.outcome != OUTCOME_UNSOLVABLE && bounds.cost >= judged.lower_bound));
    return judged.outcome == OUTCOME_SOLVED && bounds.outcome == OUTCOME_SOLVED;
}

/* Moves a car into an empty spot, unless the spot that it picks has no lanes. */
static void make_a_move(Random *random)
{
    const Roads *roads = &example.roads;
    uint32_t empty;
    do
        empty = random_below(random, (int)roads->spot_count);
    while (example.initial[empty] != GARAGE_EMPTY);
    const int degree = (int)roads_degree(roads, empty);
    if (degree > 0)
        swap_spots(empty, roads->neighbours[roads->starts[empty] + random_below(random, degree)]);
}

/* The later runs have a stray. */
START_TEST(zones_agree_with_a_search_of_the_whole_garage)
{
    Random random = {_i};
    int agreed = 0;
    for (int round = 0; round < 60; round++) {
        const uint32_t rows = 2 + round % 3, columns = 9 - rows - round % 2;
        draw_grid(&random, rows, columns, round % 7 ? 2 + round % 4 / 3 : 9, round % 5 ? 99 : 11);
        const uint32_t spot = random_below(&random, (int)((rows - 1) * columns));
        swap_spots(spot, spot + (random_below(&random, 2) ? 1 : columns));
        if (round % 4 == 0)
            swap_spots(spot, spot + 1);
        if (_i >= 2)
            make_a_move(&random);
        agreed += agrees_with(&local_engine, &meet_engine, 1000000);
    }
    ck_assert_int_ge(agreed, _i >= 2 ? 45 : 50);
}
END_TEST

START_TEST(direct_routes_agree_with_a_search)
{
    Random random = {_i};
    int agreed = 0;
    for (int round = 0; round < 200; round++) {
        const uint32_t rows = 2 + round % 3, count = rows * 5;
        draw_grid(&random, rows, 5, count - 3 - round % 2, round % 5 ? 99 : 2);
        shuffle_spots(&random, example.initial, count);
        agreed += agrees_with(&direct_engine, &meet_engine, 1000000);
    }
    ck_assert_int_ge(agreed, 150);
}
END_TEST

START_TEST(landmarks_agree_with_a_search_without_them)
{
    Random random = {_i};
    int agreed = 0;
    for (int round = 0; round < 40; round++) {
        const uint32_t rows = 2 + round % 2;
        draw_grid(&random, rows, 12 / rows, 3 + round % 4, round % 3 ? 99 : 4);
        shuffle_spots(&random, example.initial, round % 4 ? 12 : 6);
        example.final[round % 12] = round % 5 ? example.final[round % 12] : GARAGE_ANY;
        example.garage.drives = true;
        agreed += agrees_with(&driving_engine, &meet_engine, 1000000);
    }
    ck_assert_int_ge(agreed, 20);
}
END_TEST

/* Deep enough for several generations of tables. */
START_TEST(pattern_databases_agree_with_a_search_without_them)
{
    Random random = {_i};
    int agreed = 0;
    for (int round = 0; round < 20; round++) {
        draw_grid(&random, 3, 4, 1 + round % 4 / 3, round % 3 ? 99 : 8);
        shuffle_spots(&random, example.initial, 12);
        if (round % 5 == 0)
            example.final[0] = example.final[1] = example.final[7] = GARAGE_ANY;
        agreed += agrees_with(&deepening_engine, &meet_engine, 1500000);
    }
    ck_assert_int_ge(agreed, 8);
}
END_TEST

/* Two empty spots come from the far corner to the spots below the pair, 15 lanes each, and go back.
 * The swap itself takes four moves. */
START_TEST(a_swap_far_from_the_empty_spots_is_proven)
{
    example_grid(&example, 10, 10, 3);
    swap_spots(0, 1);
    ck_assert_int_eq(solve_alone(&local_engine, 2000000, 4 + 2 * (15 + 15)).outcome,
                     OUTCOME_SOLVED);
}
END_TEST

/* As after a first move: towards the pair, or by the empty spot that is not needed. */
START_TEST(a_stray_does_not_hinder_the_proof)
{
    example_grid(&example, 10, 10, 3);
    swap_spots(0, 1);
    swap_spots(_i ? 99 : 97, _i ? 89 : 87);
    ck_assert_int_eq(solve_alone(&local_engine, 2000000, 64 + (_i ? 1 : -1)).outcome,
                     OUTCOME_SOLVED);
}
END_TEST

START_TEST(tables_do_not_hide_a_car_that_has_no_lane)
{
    example_rearranging(&example, "a#ihg/##fed/b#c.j", "b#cde/##fgh/a#ij.");
    if (_i)
        swap_spots(2, 3);
    ck_assert(!solve_alone(&deepening_engine, 300000, NAIVE_UNSOLVABLE).has_plan);
}
END_TEST

START_TEST(a_car_swerves_round_one_that_stays)
{
    example_rearranging(&example, "a.b../...../c...d", "..b.a/...../d...c");
    ck_assert_int_eq(solve_alone(&direct_engine, 0, 3 * 4 + 2 * 2).outcome, OUTCOME_SOLVED);
}
END_TEST

START_TEST(the_longest_queue_shifts_in_little_work_and_memory)
{
    enum { SPOTS = GARAGE_MAX_SPOTS };
    static uint32_t initial[SPOTS], final[SPOTS];
    static Lane lanes[SPOTS];
    const uint32_t gap = 1 + 4 * _i;
    for (uint32_t car = 1; car + gap <= SPOTS; car++)
        initial[car - 1] = final[car - 1 + gap] = car;
    for (uint32_t spot = 0; spot < gap; spot++)
        initial[SPOTS - 1 - spot] = final[spot] = GARAGE_EMPTY;
    Budget budget = {.limit = 128 << 20};
    Arena arena = {.budget = &budget};
    Roads roads;
    ck_assert(roads_build(&roads, SPOTS, lanes, grid_lanes(SPOTS, SPOTS, lanes), &arena));
    const Garage garage = {SPOTS, SPOTS, .initial = initial, .roads = &roads, .final = final};
    Effort effort = {.budget = &budget, .allowance = 200 * SPOTS};
    const Bounds bounds = garage_solve(&garage, (GarageOptions){0}, &effort, &arena).bounds;
    ck_assert_int_eq(bounds.outcome, OUTCOME_SOLVED);
    ck_assert_int_eq(bounds.cost, (SPOTS - gap) * gap);
    arena_release_all(&arena);
}
END_TEST

START_TEST(an_engine_that_is_refused_memory_halts)
{
    const EngineRow row = {engines[_i], any_share};
    const bool is_roomy = row.engine == &direct_engine;
    example_rearranging(&example, is_roomy ? "a.b../...../.e.e." : "bacd/efgh/ij..",
                        is_roomy ? "..b.a/...../e.e.." : "abcd/efgh/ij..");
    example.garage.drives = row.engine == &driving_engine;
    const int optimum = solve_alone(&meet_engine, 0, NAIVE_GAVE_UP).cost;
    expect_clean_refusals(&example.garage, row, optimum);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, meeting_settles_every_small_garage, 0, 3);
    tcase_add_loop_test(tests, deepening_finds_the_naive_optimum, 0, 3);
    tcase_add_loop_test(tests, driving_finds_the_naive_optimum, 0, 3);
    tcase_add_loop_test(tests, the_specialists_agree_with_the_naive_search, 0, 4);
    tcase_add_loop_test(tests, zones_agree_with_a_search_of_the_whole_garage, 0, 5);
    tcase_add_loop_test(tests, a_stray_does_not_hinder_the_proof, 0, 2);
    tcase_add_loop_test(tests, direct_routes_agree_with_a_search, 0, 2);
    tcase_add_loop_test(tests, pattern_databases_agree_with_a_search_without_them, 0, 2);
    tcase_add_loop_test(tests, landmarks_agree_with_a_search_without_them, 0, 2);
    tcase_add_test(tests, a_swap_far_from_the_empty_spots_is_proven);
    tcase_add_loop_test(tests, tables_do_not_hide_a_car_that_has_no_lane, 0, 2);
    tcase_add_test(tests, a_car_swerves_round_one_that_stays);
    tcase_add_loop_test(tests, the_longest_queue_shifts_in_little_work_and_memory, 0, 2);
    tcase_add_loop_test(tests, an_engine_that_is_refused_memory_halts, 0, 5);
}
