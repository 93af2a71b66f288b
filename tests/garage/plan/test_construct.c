/* The reasoning and the constructions, alone. A plan that replays proves a garage solvable, and so
 * does the scramble that made it; the naive search checks the small ones in both directions. */
#include "garage/naive.h"
#include "garage/plan/layouts.h"
#include "puzzles/garage/engines.h"
#include "support/suite.h"

#include <stdlib.h>

static const EngineRow rows[] = {{&construct_engine, any_share}};
static const GarageOptions alone = {.engines = rows, .engine_count = 1};

static bool is_settled(Bounds bounds)
{
    return bounds.has_plan || bounds.outcome == OUTCOME_UNSOLVABLE;
}

static void draw_any_lanes(Example *example, Random *random, int most_spots)
{
    const int spots = random_between(random, 4, most_spots);
    const int most_empty = random_below(random, 4) ? 3 : spots - 1;
    draw_corridors(example, random, spots, random_between(random, 1, 7),
                   25 * random_below(random, 5), random_between(random, 1, most_empty));
    example->garage.drives = random_below(random, 4) == 0;
}

START_TEST(small_garages_agree_with_the_naive_search)
{
    Example example = {0};
    int unsolvable = 0;
    for (int seed = 0; seed < 1500; seed++) {
        Random random = {seed};
        draw_any_lanes(&example, &random, 8);
        const uint32_t count = example.garage.spot_count;
        if (random_below(&random, 2))
            merge_kinds(&example, random_between(&random, 2, 6));
        shuffle_spots(&random, example.final, count);
        if (seed % 3 == 1)
            loosen(&example, &random, 20 * random_between(&random, 1, 4));
        if (seed % 3 == 2)
            ask_to_fetch(&example, &random, 3, random_between(&random, 1, 2));
        const int optimum = naive_garage_optimum(&example.garage);
        const Bounds bounds = expect_true_answer(&example.garage, alone, 0, optimum);
        ck_assert_msg(is_settled(bounds) || seed % 3 == 2, "seed %d", seed);
        unsolvable += bounds.outcome == OUTCOME_UNSOLVABLE;
    }
    ck_assert_int_gt(unsolvable, 300);
    example_close(&example);
}
END_TEST

START_TEST(scrambled_lanes_get_a_plan)
{
    Example example = {0};
    for (int seed = 0; seed < 1500; seed++) {
        Random random = {seed};
        draw_any_lanes(&example, &random, seed % 8 ? 16 : 60);
        scramble(&example, &random, 3000);
        if (seed % 3 == 1)
            merge_kinds(&example, example.garage.spot_count / 2);
        if (seed % 5 < 2)
            loosen(&example, &random, 20 * random_between(&random, 1, 4));
        const Bounds bounds = expect_true_answer(&example.garage, alone, 0, NAIVE_GAVE_UP);
        ck_assert_msg(bounds.has_plan, "seed %d", seed);
    }
    example_close(&example);
}
END_TEST

START_TEST(distinct_cars_are_always_settled)
{
    Example example = {0};
    int unsolvable = 0;
    for (int seed = 0; seed < 3000; seed++) {
        Random random = {seed};
        draw_any_lanes(&example, &random, 30);
        scramble(&example, &random, 300);
        const int first = random_below(&random, (int)example.garage.spot_count - 2);
        shuffle_spots(&random, example.final + first, 3);
        if (seed % 3 == 1)
            loosen(&example, &random, 20 * random_between(&random, 1, 4));
        if (seed % 3 == 2)
            ask_to_fetch(&example, &random, 6, random_between(&random, 1, 3));
        const Bounds bounds = expect_true_answer(&example.garage, alone, 0, NAIVE_GAVE_UP);
        ck_assert_msg(is_settled(bounds), "seed %d", seed);
        unsolvable += bounds.outcome == OUTCOME_UNSOLVABLE;
    }
    ck_assert_int_gt(unsolvable, 600);
    example_close(&example);
}
END_TEST

START_TEST(grids_with_pillars_get_a_plan)
{
    Example example = {0};
    for (int seed = 0; seed < 60; seed++) {
        Random random = {seed};
        draw_pillars(&example, &random, random_between(&random, 2, 14),
                     random_between(&random, 2, 14), 10 * (seed % 4), seed % 3 + 1);
        scramble(&example, &random, 50000);
        const Bounds bounds = expect_true_answer(&example.garage, alone, 0, NAIVE_GAVE_UP);
        ck_assert_msg(bounds.has_plan, "seed %d", seed);
    }
    example_close(&example);
}
END_TEST

/* No plan beats one drive for each car, or the sum of the cars' distances in steps. */
START_TEST(a_roomy_floor_gets_a_plan_near_the_least_possible)
{
    enum { SIDE = 24, SPOTS = SIDE * SIDE };
    Example example = {0};
    for (int seed = 0; seed < 10; seed++) {
        Random random = {seed};
        example_grid(&example, SIDE, SIDE, SPOTS * 7 / 10);
        shuffle_spots(&random, example.initial, SPOTS);
        shuffle_spots(&random, example.final, SPOTS);
        example.garage.drives = seed % 2;
        int least = 0;
        for (int from = 0; from < SPOTS; from++)
            for (int to = 0; to < SPOTS; to++)
                if (example.initial[from] != GARAGE_EMPTY &&
                    example.initial[from] == example.final[to] && from != to)
                    least += example.garage.drives
                                 ? 1
                                 : abs(from / SIDE - to / SIDE) + abs(from % SIDE - to % SIDE);
        const Bounds bounds = expect_true_answer(&example.garage, alone, 0, NAIVE_GAVE_UP);
        ck_assert(bounds.has_plan);
        ck_assert_int_le(bounds.cost, example.garage.drives ? least * 8 / 5 : least * 5 / 4);
    }
    example_close(&example);
}
END_TEST

/* The first pass leaves more cars out of place than it found, and the later ones mend that. */
START_TEST(a_few_long_trips_across_a_half_full_floor_take_few_drives)
{
    enum { SIDE = 32, SPOTS = SIDE * SIDE };
    Example example = {0};
    example_grid(&example, SIDE, SIDE, SPOTS / 2);
    shuffle_spots(&(Random){1}, example.initial, SPOTS);
    for (int spot = 0; spot < SPOTS; spot++)
        example.final[spot] =
            example.initial[spot < SIDE || spot >= SPOTS - SIDE ? SPOTS - 1 - spot : spot];
    example.garage.drives = true;
    const Bounds bounds = expect_true_answer(&example.garage, alone, 0, NAIVE_GAVE_UP);
    ck_assert(bounds.has_plan);
    ck_assert_int_le(bounds.cost, 5 * SIDE); /* about SIDE cars must move */
    example_close(&example);
}
END_TEST

/* Dead ends of these lengths, which a 0 ends, on one junction. */
static void draw_stacks(Example *example, const uint32_t *lengths, uint32_t empty_count)
{
    Lane lanes[EXAMPLE_SPOTS];
    uint32_t count = 1;
    for (; *lengths > 0; lengths++)
        for (uint32_t depth = 0; depth < *lengths; depth++, count++)
            lanes[count - 1] = (Lane){{depth > 0 ? count - 1 : 0, count}};
    example_grid(example, 1, count, empty_count);
    example_set_lanes(example, lanes, count - 1);
}

START_TEST(stacks_of_any_lengths_get_a_plan)
{
    Example example = {0};
    for (int seed = 0; seed < 200; seed++) {
        Random random = {seed};
        uint32_t lengths[8] = {0}, count = 1;
        for (int i = 0; i < 3 + seed % 4; i++)
            count += lengths[i] = random_between(&random, i < 2 ? 16 : 1, 30);
        const bool traps_cars = seed % 3 == 0;
        draw_stacks(&example, lengths,
                    random_between(&random, traps_cars ? 17 : 31, (int)count - 2));
        if (traps_cars)
            scramble(&example, &random, 50000);
        else
            shuffle_spots(&random, example.final, count);
        if (seed % 5 < 2)
            merge_kinds(&example, random_between(&random, 2, 20));
        if (seed % 7 < 2)
            loosen(&example, &random, 30);
        const Bounds bounds = expect_true_answer(&example.garage, alone, 0, NAIVE_GAVE_UP);
        ck_assert_msg(bounds.has_plan, "seed %d", seed);
    }
    example_close(&example);
}
END_TEST

/* Halts in the middle of a pass over a plan, where the checks come with no work between them. */
static void halt_within_a_pass(Effort *effort)
{
    static uint64_t last_work, repeats;
    repeats = effort->work == last_work ? repeats + 1 : 0;
    last_work = effort->work;
    if (repeats == 5)
        effort_halt(effort, HALT_TIME);
}

START_TEST(three_stacks_of_340_get_a_plan_unless_time_runs_out)
{
    Example example = {0};
    draw_stacks(&example, (uint32_t[]){340, 340, 340, 0}, 342);
    shuffle_spots(&(Random){1}, example.final, example.garage.spot_count);
    Budget budget = {.limit = 1 << 30};
    Arena arena = {.budget = &budget};
    Effort effort = {
        .budget = &budget, .allowance = 80000000, .pause = _i ? halt_within_a_pass : NULL};
    ck_assert_int_eq(garage_solve(&example.garage, alone, &effort, &arena).bounds.has_plan, !_i);
    ck_assert(!_i || effort.halt == HALT_TIME);
    arena_release_all(&arena);
    example_close(&example);
}
END_TEST

START_TEST(a_long_list_of_drives_is_replayed_in_little_work_by_shortest_paths)
{
    Example example = {0};
    example_grid(&example, 32, 32, 924);
    shuffle_spots(&(Random){1}, example.initial, 1024);
    for (uint32_t i = 0; i < 100; i++)
        example.wanted[i] = i + 1;
    example_ask_for(&example, 100);
    example.garage.drives = example.is_exit[0] = true;
    Budget budget = {.limit = 1 << 24};
    Arena arena = {.budget = &budget};
    const GaragePlan plan =
        garage_solve(&example.garage, alone, &(Effort){.budget = &budget}, &arena).plan;
    GarageState plain, quick;
    ck_assert(garage_start(&plain, &example.garage, &arena) &&
              garage_start(&quick, &example.garage, &arena) &&
              garage_measure_levels(&quick, &arena));
    for (size_t i = 0; i < plan.count; i++) {
        const GarageMove move = plan.moves[i];
        ck_assert_int_eq(garage_judge(&quick, move), GARAGE_MOVE_LEGAL);
        ck_assert_int_eq(garage_judge_path(&plain, move, quick.path, quick.path_length),
                         GARAGE_MOVE_LEGAL);
        garage_judge(&plain, move);
        ck_assert_uint_eq(quick.path_length, plain.path_length);
        garage_play(&plain, move);
        garage_play(&quick, move);
    }
    ck_assert(garage_is_done(&plain));
    ck_assert_uint_lt(5 * quick.work, plain.work);
    arena_release_all(&arena);
    example_close(&example);
}
END_TEST

/* Either `a` can leave, but only the one beside `b` makes room for it. */
START_TEST(the_right_one_of_two_like_cars_leaves)
{
    Example example = {0};
    example_retrieving(&example, "a#oa/o#bo/o#oo", "ab", "E..E/..../....");
    ck_assert(expect_true_answer(&example.garage, alone, 0, NAIVE_GAVE_UP).has_plan);
    example_retrieving(&example, "ao#a/ob#o/oo#o", "ab", "E..E/..../....");
    ck_assert(expect_true_answer(&example.garage, alone, 0, NAIVE_GAVE_UP).has_plan);
    example_close(&example);
}
END_TEST

static void expect_stuck(const Example *example, GarageStuck why, uint32_t spot)
{
    Budget budget = {.limit = 1 << 24};
    Arena arena = {.budget = &budget};
    Effort effort = {.budget = &budget};
    const GarageAnswer answer = garage_solve(&example->garage, alone, &effort, &arena);
    ck_assert_int_eq(answer.bounds.outcome, OUTCOME_UNSOLVABLE);
    ck_assert_int_eq(answer.stuck, why);
    ck_assert(why == GARAGE_STUCK_PARITY || answer.stuck_spot == spot);
    arena_release_all(&arena);
}

START_TEST(a_proof_names_its_reason)
{
    Example example = {0};
    example_rearranging(&example, "abc/de.", "abc/ed.");
    expect_stuck(&example, GARAGE_STUCK_PARITY, 0);
    example_rearranging(&example, "a.#b.", "b.#a.");
    expect_stuck(&example, GARAGE_STUCK_CUT_OFF, 0);
    example_rearranging(&example, "a.b..", "*b*a*");
    expect_stuck(&example, GARAGE_STUCK_ORDER, 2);
    example_retrieving(&example, "..abb", "a", "....E");
    expect_stuck(&example, GARAGE_STUCK_CONFINED, 2);
    example_retrieving(&example, "a..#a", "aa", "..E..");
    expect_stuck(&example, GARAGE_STUCK_CONFINED, 4);
    example_close(&example);
}
END_TEST

/* Every order of the cars, in the one block that needs a search. */
START_TEST(theta_0_reaches_a_sixth_of_the_orders)
{
    static const Lane lanes[] = {{{0, 1}}, {{1, 2}}, {{2, 3}}, {{3, 4}},
                                 {{4, 5}}, {{5, 0}}, {{0, 6}}, {{6, 3}}};
    Example example = {0};
    example_grid(&example, 1, 7, 1);
    example_set_lanes(&example, lanes, COUNT_OF(lanes));
    int solved = 0;
    for (int order = 0; order < 720; order++) {
        for (int spot = 0, rest = order; spot < 6; rest /= ++spot) {
            example.final[spot] = example.final[rest % (spot + 1)];
            example.final[rest % (spot + 1)] = spot + 1;
        }
        const Bounds bounds = expect_true_answer(&example.garage, alone, 0, NAIVE_GAVE_UP);
        ck_assert(is_settled(bounds));
        solved += bounds.has_plan;
    }
    ck_assert_int_eq(solved, 120);
    example_close(&example);
}
END_TEST

START_TEST(a_spot_with_many_lanes_does_not_delay_a_halt)
{
    enum { SPOTS = 10000, ALLOWANCE = 5000000 };
    static uint32_t initial[SPOTS], final[SPOTS];
    static Lane star[SPOTS - 1];
    for (uint32_t spot = 1; spot < SPOTS; spot++) {
        star[spot - 1] = (Lane){{0, spot}};
        initial[spot] = final[spot] = spot - 1;
    }
    shuffle_spots(&(Random){1}, final, SPOTS);
    Budget budget = {.limit = 1 << 30};
    Arena arena = {.budget = &budget};
    Roads roads;
    ck_assert(roads_build(&roads, SPOTS, star, COUNT_OF(star), &arena));
    const Garage garage = {SPOTS, SPOTS, .initial = initial, .roads = &roads, .final = final};
    Effort effort = {.budget = &budget, .allowance = ALLOWANCE};
    garage_solve(&garage, alone, &effort, &arena);
    arena_release_all(&arena);
    ck_assert_uint_lt(effort.work, ALLOWANCE + ALLOWANCE / 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_spot_with_many_lanes_does_not_delay_a_halt);
    tcase_add_test(tests, stacks_of_any_lengths_get_a_plan);
    tcase_add_loop_test(tests, three_stacks_of_340_get_a_plan_unless_time_runs_out, 0, 2);
    tcase_add_test(tests, a_long_list_of_drives_is_replayed_in_little_work_by_shortest_paths);
    tcase_add_test(tests, the_right_one_of_two_like_cars_leaves);
    tcase_add_test(tests, a_proof_names_its_reason);
    tcase_add_test(tests, theta_0_reaches_a_sixth_of_the_orders);
    tcase_add_test(tests, small_garages_agree_with_the_naive_search);
    tcase_add_test(tests, scrambled_lanes_get_a_plan);
    tcase_add_test(tests, distinct_cars_are_always_settled);
    tcase_add_test(tests, grids_with_pillars_get_a_plan);
    tcase_add_test(tests, a_roomy_floor_gets_a_plan_near_the_least_possible);
    tcase_add_test(tests, a_few_long_trips_across_a_half_full_floor_take_few_drives);
}
