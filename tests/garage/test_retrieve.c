/* The engines for retrievals, each alone. */
#include "garage/garages.h"
#include "garage/naive.h"
#include "puzzles/garage/engines.h"
#include "support/suite.h"

static Example example;

static Bounds run_alone(const Engine *engine, uint64_t allowance, int optimum)
{
    const EngineRow row = {engine, any_share};
    return expect_true_answer(&example.garage, (GarageOptions){.engines = &row, .engine_count = 1},
                              allowance, optimum);
}

/* The first `wanted` cars are to be retrieved, and the others are all alike. */
static void ask_for_the_first(uint32_t wanted)
{
    Garage *garage = &example.garage;
    garage->wanted_count = 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        uint32_t *kind = &example.initial[spot];
        if (*kind == GARAGE_EMPTY || garage_is_pillar(garage, *kind))
            continue;
        *kind = garage->wanted_count < wanted ? 2 + garage->wanted_count : 1;
        if (*kind > 1)
            example.wanted[garage->wanted_count++] = *kind;
    }
}

START_TEST(best_first_search_settles_every_small_retrieval)
{
    Random random = {_i};
    for (int round = 0; round < 250; round++) {
        example_seeded(&example, &random, 8 + round % 4,
                       WITH_RETRIEVAL | WITH_GRID | WITH_LANES | WITH_DRIVE);
        if (round % 4 > 1)
            ask_for_the_first(3);
        const int optimum = naive_garage_optimum(&example.garage);
        ck_assert_int_eq(run_alone(&best_first_engine, 0, optimum).outcome,
                         optimum == NAIVE_UNSOLVABLE ? OUTCOME_UNSOLVABLE : OUTCOME_SOLVED);
    }
}
END_TEST

/* A few cars among many others, so that holes have journeys to make, and cars must move aside. */
static int seed_a_few_cars(Random *random, int round, bool drives)
{
    example_seeded(&example, random, 11 + round % 4,
                   WITH_RETRIEVAL | (round % 2 ? WITH_GRID : WITH_LANES));
    ask_for_the_first(1 + round % 3);
    example.garage.drives = drives;
    return naive_garage_optimum(&example.garage);
}

START_TEST(holes_that_come_only_when_needed_lose_nothing)
{
    Random random = {_i};
    for (int round = 0; round < 100; round++) {
        const int optimum = seed_a_few_cars(&random, round, false);
        ck_assert_int_ne(run_alone(&best_first_engine, 0, optimum).outcome, OUTCOME_LIMIT_REACHED);
    }
}
END_TEST

START_TEST(the_relaxed_search_is_never_wrong_and_mostly_settles)
{
    Random random = {_i};
    int solvable = 0, solved = 0;
    for (int round = 0; round < 60; round++) {
        const int optimum = seed_a_few_cars(&random, round, true);
        const Bounds bounds = run_alone(&relaxed_engine, 300000, optimum);
        solvable += optimum > 0;
        solved += optimum > 0 && bounds.outcome == OUTCOME_SOLVED;
    }
    ck_assert_int_ge(solved, solvable * 2 / 3);
}
END_TEST

/* Several drivers on an open floor, whose rings of blockers overlap. */
START_TEST(shared_blockers_are_counted_once)
{
    Random random = {_i};
    for (int round = 0; round < 12; round++) {
        example_retrieving(&example, round % 2 ? "..AB/Cooo/oooo" : "...A/BCoo/oooo", "ABC",
                           round % 3 ? "E.../..../...." : ".E../..../...E");
        example.garage.drives = true;
        shuffle_spots(&random, example.initial, example.garage.spot_count);
        const int optimum = naive_garage_optimum(&example.garage);
        ck_assert_int_eq(run_alone(&best_first_engine, 0, optimum).lower_bound, optimum);
    }
}
END_TEST

START_TEST(the_beam_shortens_first_plans_to_the_optimum)
{
    const EngineRow rows[] = {{&construct_engine, any_share}, {&retrieval_beam_engine, any_share}};
    Random random = {3};
    int excess[2] = {0};
    for (int round = 0; round < 16; round++) {
        example_retrieving(&example, "..Ao/Booo/oooo", "AB", "E.../..../....");
        example.garage.drives = round % 2;
        shuffle_spots(&random, example.initial, example.garage.spot_count);
        const int optimum = naive_garage_optimum(&example.garage);
        for (size_t count = 1; count <= 2; count++) {
            const GarageOptions options = {.engines = rows, .engine_count = count};
            excess[count - 1] +=
                expect_true_answer(&example.garage, options, 2000000, optimum).cost - optimum;
        }
    }
    ck_assert_int_gt(excess[0], 0);
    ck_assert_int_eq(excess[1], 0);
}
END_TEST

/* Lanes like a tree's make the car step aside, and holes crowd each other. */
START_TEST(routes_are_never_wrong_and_nearly_always_settle)
{
    Random random = {_i};
    int solvable = 0, solved = 0;
    for (int round = 0; round < 150; round++) {
        example_seeded(&example, &random, _i % 2 ? 14 : 18,
                       WITH_RETRIEVAL | (_i % 2 ? WITH_LANES : WITH_GRID));
        if (round % 8)
            ask_for_the_first(1);
        example.garage.wanted_count = 1;
        const int optimum = round % 8 || example.garage.spot_count < 11
                                ? naive_garage_optimum(&example.garage)
                                : NAIVE_GAVE_UP;
        const Bounds bounds = run_alone(&routes_engine, 100000, optimum);
        solvable += optimum > 0;
        solved += optimum > 0 && bounds.outcome == OUTCOME_SOLVED;
    }
    ck_assert_int_ge(solved, solvable * 9 / 10);
}
END_TEST

/* Gue and Kim (2007) give the optimum when the only empty spot starts at the exit, in a corner. */
START_TEST(one_empty_spot_costs_what_the_formula_says)
{
    const int near = 2 + 5 * _i, far = _i % 2 ? near : 32;
    example_grid(&example, far, near, 0);
    example_ask_for(&example, 1);
    example.initial[0] = GARAGE_EMPTY;
    example.wanted[0] = near * far;
    example.is_exit[0] = true;
    const int optimum = 1 + (near == far ? 8 * far - 11 : 6 * far + 2 * near - 13);
    ck_assert_int_eq(run_alone(&routes_engine, 1000000, optimum).lower_bound, optimum);
}
END_TEST

START_TEST(a_car_steps_aside_to_let_holes_pass)
{
    example_retrieving(&example, "ooT../##.##", "T", "E..../.....");
    const int optimum = naive_garage_optimum(&example.garage);
    ck_assert_int_eq(run_alone(&routes_engine, 0, optimum).outcome, OUTCOME_SOLVED);
}
END_TEST

START_TEST(routes_also_bring_one_car_to_its_spot)
{
    example_rearranging(&example, "oooo/o#o./.ooT", "*T**/*#**/****");
    const int optimum = naive_garage_optimum(&example.garage);
    ck_assert_int_eq(run_alone(&routes_engine, 0, optimum).outcome, OUTCOME_SOLVED);
}
END_TEST

START_TEST(an_engine_that_is_refused_memory_halts)
{
    const Engine *const engines[] = {&routes_engine, &best_first_engine, &relaxed_engine};
    example_retrieving(&example, "ooo./o.oo/.oTo", "T", "E.../..../....");
    example.garage.drives = engines[_i] == &relaxed_engine;
    expect_clean_refusals(&example.garage, (EngineRow){engines[_i], any_share},
                          naive_garage_optimum(&example.garage));
}
END_TEST

/* Half of a path is full, and its cars leave by the far end. */
START_TEST(a_long_plan_takes_no_memory_for_its_length)
{
    enum { SPOTS = 4000, CARS = SPOTS / 2 };
    static uint32_t initial[SPOTS], wanted[CARS];
    static bool is_exit[SPOTS] = {true};
    static Lane lanes[SPOTS];
    for (uint32_t i = 0; i < CARS; i++)
        initial[CARS + i] = wanted[i] = i + 1;
    Budget budget = {.limit = 16 << 20};
    Arena arena = {.budget = &budget};
    Roads roads;
    ck_assert(roads_build(&roads, SPOTS, lanes, grid_lanes(SPOTS, SPOTS, lanes), &arena));
    const Garage garage = {SPOTS,
                           CARS + 1,
                           .initial = initial,
                           .roads = &roads,
                           .wanted = wanted,
                           .wanted_count = CARS,
                           .is_exit = is_exit};
    const EngineRow row = {&best_first_engine, any_share};
    Effort effort = {.budget = &budget, .allowance = 200000};
    const GarageOptions alone = {.engines = &row, .engine_count = 1};
    ck_assert_int_eq(garage_solve(&garage, alone, &effort, &arena).bounds.lower_bound,
                     CARS * (CARS + 1 + SPOTS) / 2);
    ck_assert_int_eq(effort.halt, HALT_ALLOWANCE);
    arena_release_all(&arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_long_plan_takes_no_memory_for_its_length);
    tcase_add_loop_test(tests, best_first_search_settles_every_small_retrieval, 0, 4);
    tcase_add_loop_test(tests, holes_that_come_only_when_needed_lose_nothing, 0, 4);
    tcase_add_loop_test(tests, the_relaxed_search_is_never_wrong_and_mostly_settles, 0, 4);
    tcase_add_loop_test(tests, shared_blockers_are_counted_once, 0, 2);
    tcase_add_test(tests, the_beam_shortens_first_plans_to_the_optimum);
    tcase_add_loop_test(tests, routes_are_never_wrong_and_nearly_always_settle, 0, 6);
    tcase_add_loop_test(tests, one_empty_spot_costs_what_the_formula_says, 0, 7);
    tcase_add_loop_test(tests, an_engine_that_is_refused_memory_halts, 0, 3);
    tcase_add_test(tests, a_car_steps_aside_to_let_holes_pass);
    tcase_add_test(tests, routes_also_bring_one_car_to_its_spot);
}
