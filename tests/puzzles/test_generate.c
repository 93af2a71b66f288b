#include "puzzles/lot/generator/fence.h"
#include "puzzles/lot/generator/fingerprint.h"
#include "puzzles/lot/generator/generate.h"
#include "support/naive.h"
#include "support/suite.h"

#include <string.h>

static Budget budget = {.limit = 1 << 30};

static const struct {
    int moves, rows, cols, walls;
} plain[] = {
    {1, 6, 6, 0},    {2, 3, 3, 0},     {5, 4, 4, 0},  {12, 6, 6, 0}, {25, 6, 6, 2},
    {9, 6, 6, 9},    {10, 5, 7, 1},    {6, 3, 12, 0}, {6, 10, 4, 0}, {7, 4, 13, 9},
    {4, 11, 10, 20}, {2, 32, 32, 256}, {38, 6, 6, 0}, {45, 7, 7, 0},
};

/* The naive search takes all of its memory at once, and few of these lots need much. */
static int true_optimum(const Lot *lot)
{
    int optimum = NAIVE_GAVE_UP;
    for (size_t states = 2000; optimum == NAIVE_GAVE_UP && states <= 2000000; states *= 10)
        optimum = naive_optimum(lot, states);
    return optimum;
}

static int count_walls(const Lot *lot)
{
    int count = 0;
    for (int row = 0; row < lot->rows; row++)
        count += __builtin_popcount(lot->walls[row]);
    return count;
}

/* Only its lot is of use, since the plan is released. */
static Lot generate(const Recipe *recipe, uint64_t seed)
{
    Arena arena = {.budget = &budget};
    const Generated generated = lot_generate(recipe, seed, &(Effort){.budget = &budget}, &arena);
    const Lot lot = generated.puzzle.lot;
    ck_assert_int_eq(generated.outcome, OUTCOME_SOLVED);
    ck_assert(lot.rows == recipe->rows && lot.cols == recipe->cols);
    ck_assert_int_eq(count_walls(&lot), recipe->walls);
    ck_assert(naive_replays(&lot, generated.puzzle.plan));
    const int cost = plan_cost(generated.puzzle.plan, recipe->metric);
    ck_assert(recipe->moves.low <= cost && cost <= recipe->moves.high);
    if (lot.car_count < 20)
        ck_assert_int_eq(true_optimum(&lot), cost);
    arena_release_all(&arena);
    ck_assert_uint_eq(budget.used, 0);
    return lot;
}

START_TEST(a_puzzle_has_the_optimum_asked_for_and_needs_every_car)
{
    Recipe recipe = recipe_usual(plain[_i].rows, plain[_i].cols, plain[_i].moves);
    recipe.walls = plain[_i].walls;
    const Lot lot = generate(&recipe, _i);
    for (int car = 1; car < lot.car_count; car++) {
        Lot fewer = lot;
        sketch_remove_car(&fewer, car);
        const int optimum = true_optimum(&fewer);
        ck_assert(optimum >= 0 && optimum < plain[_i].moves);
    }
}
END_TEST

START_TEST(every_wish_is_met)
{
    static const uint64_t lengths[] = {1 << 2, 1 << 2 | 1 << 3, 1 << 2 | 1 << 4};
    Random random = {_i};
    Recipe recipe = recipe_usual(5, 6, 0);
    recipe.moves = (Interval){4, 8};
    recipe.cars = (Interval){6 + _i % 2, 7 + _i % 3};
    recipe.lengths = lengths[_i % 3];
    recipe.walls = random_below(&random, 2);
    recipe.target_vertical = _i & 1;
    recipe.leaves_backward = _i & 2;
    recipe.metric = _i & 4 ? METRIC_STEPS : METRIC_MOVES;
    recipe.target_line = random_below(&random, 5);
    const Lot lot = generate(&recipe, _i);
    const Car target = lot.cars[lot.target];
    ck_assert(target.vertical == recipe.target_vertical && target.line == recipe.target_line);
    ck_assert_int_eq(lot.goal_first,
                     recipe.leaves_backward ? 0 : lot_line_length(&lot, target) - 2);
    ck_assert(recipe.cars.low <= lot.car_count && lot.car_count <= recipe.cars.high);
    for (int car = 0; car < lot.car_count; car++)
        ck_assert(recipe.lengths >> lot.cars[car].length & 1);
}
END_TEST

START_TEST(cars_are_spread_over_a_large_grid)
{
    Recipe recipe = recipe_usual(12, 12, 6);
    recipe.cars = (Interval){24, 24};
    const Lot lot = generate(&recipe, _i);
    const Cells empty = empty_cells(&lot);
    uint32_t empty_cols = UINT32_MAX;
    for (int row = 0; row < lot.rows; row++) {
        ck_assert_int_lt(__builtin_popcount(empty.rows[row]), lot.cols);
        empty_cols &= empty.rows[row];
    }
    ck_assert_uint_eq(empty_cols, 0);
}
END_TEST

START_TEST(a_fence_keeps_the_optimum)
{
    Random random = {_i};
    Recipe recipe =
        recipe_usual(random_between(&random, 4, 32), random_between(&random, 21, 32), 5);
    recipe.target_line = random_below(&random, recipe.rows);
    recipe.walls = random_below(&random, 20);
    const Recipe inside = fence_inside(&recipe);
    const Lot core = generate(&inside, _i);
    Lot fenced;
    ck_assert(fence_in(&core, &recipe, &random, &fenced));
    ck_assert_int_eq(fenced.cars[0].line, recipe.target_line);
    ck_assert_int_eq(count_walls(&fenced), recipe.walls);
    ck_assert_int_eq(true_optimum(&fenced), 5);
}
END_TEST

START_TEST(cars_too_long_for_a_fence_reach_a_limit)
{
    Arena arena = {.budget = &budget};
    Recipe recipe = recipe_usual(20, 20, 60);
    recipe.lengths = 1 << 9;
    Generator generator;
    generator_start(&generator, &recipe, 1);
    generator.obstruction_work = UINT32_MAX; /* as after a long search */
    Effort effort = {.budget = &budget, .allowance = 300000};
    const Generated generated = generator_next(&generator, 60, &effort, &arena);
    ck_assert_int_eq(effort.halt, HALT_ALLOWANCE);
    ck_assert(generated.has_puzzle && naive_replays(&generated.puzzle.lot, generated.puzzle.plan));
    arena_release_all(&arena);
}
END_TEST

START_TEST(the_seed_decides_the_puzzle)
{
    const Recipe recipe = recipe_usual(6, 6, 15);
    const Lot lot = generate(&recipe, 1), again = generate(&recipe, 1),
              other = generate(&recipe, 2);
    ck_assert_mem_eq(lot.cars, again.cars, sizeof lot.cars);
    ck_assert_mem_eq(&lot.start, &again.start, sizeof lot.start);
    ck_assert(memcmp(lot.cars, other.cars, sizeof lot.cars) != 0);
}
END_TEST

START_TEST(a_limit_leaves_the_nearest_puzzle)
{
    Arena arena = {.budget = &budget};
    Effort effort = {.budget = &budget, .allowance = 1000000};
    const Recipe recipe = recipe_usual(5, 5, 500);
    const Generated generated = lot_generate(&recipe, 1, &effort, &arena);
    ck_assert_int_eq(generated.outcome, OUTCOME_LIMIT_REACHED);
    ck_assert_int_eq(effort.halt, HALT_ALLOWANCE);
    ck_assert_int_gt(generated.puzzle.plan.count, 5);
    ck_assert_int_eq(true_optimum(&generated.puzzle.lot), generated.puzzle.plan.count);
    arena_release_all(&arena);
}
END_TEST

/* The same seed gives the same upright puzzle, so these are its mirror images. */
START_TEST(a_fingerprint_ignores_only_disguises)
{
    Recipe recipe = recipe_usual(6, 6, 9);
    recipe.walls = _i % 3;
    Lot lot = generate(&recipe, _i);
    const uint64_t fingerprint = lot_fingerprint(&lot);
    for (int image = 1; image < 4; image++) {
        recipe.target_vertical = image & 1;
        recipe.leaves_backward = image & 2;
        const Lot turned = generate(&recipe, _i);
        ck_assert_uint_eq(lot_fingerprint(&turned), fingerprint);
    }
    Lot other_exit = lot, other_target = lot;
    other_exit.goal_first = other_exit.goal_last = 1;
    other_target.target = 1;
    sketch_remove_car(&lot, 1);
    ck_assert_uint_ne(lot_fingerprint(&other_exit), fingerprint);
    ck_assert_uint_ne(lot_fingerprint(&other_target), fingerprint);
    ck_assert_uint_ne(lot_fingerprint(&lot), fingerprint);
}
END_TEST

/* As in the `state` form: the goal is a gap in the ring. */
static Lot in_a_ring(const Lot *lot)
{
    Lot ringed = *lot;
    ringed.rows += 2;
    ringed.cols += 2;
    for (int row = 0; row < ringed.rows; row++)
        ringed.walls[row] = row == 0 || row > lot->rows
                                ? (1U << ringed.cols) - 1
                                : lot->walls[row - 1] << 1 | 1 | 2U << lot->cols;
    for (int car = 0; car < lot->car_count; car++) {
        ringed.cars[car].line++;
        ringed.start.of[car]++;
    }
    const Car target = ringed.cars[lot->target];
    const bool leaves_backward = lot->goal_first == 0;
    const Cell gap = car_cell(target, leaves_backward ? 0 : lot_line_length(&ringed, target) - 1);
    ringed.walls[gap.row] ^= 1U << gap.col;
    ringed.goal_first = ringed.goal_last = leaves_backward ? 0 : lot->goal_first + 2;
    return ringed;
}

START_TEST(a_fingerprint_ignores_a_ring_of_walls)
{
    Recipe recipe = recipe_usual(5, 6, 6);
    recipe.target_vertical = _i & 1;
    recipe.leaves_backward = _i & 2;
    recipe.walls = _i / 4 * 3;
    const Lot lot = generate(&recipe, _i), ringed = in_a_ring(&lot);
    Lot twice = in_a_ring(&ringed);
    ck_assert_int_eq(true_optimum(&twice), 6);
    ck_assert_uint_eq(lot_fingerprint(&ringed), lot_fingerprint(&lot));
    ck_assert_uint_eq(lot_fingerprint(&twice), lot_fingerprint(&lot));

    /* A wall in the inner gap makes it another puzzle. */
    const Car target = twice.cars[0];
    const Cell gap =
        car_cell(target, recipe.leaves_backward ? 1 : lot_line_length(&twice, target) - 2);
    twice.walls[gap.row] |= 1U << gap.col;
    ck_assert_uint_ne(lot_fingerprint(&twice), lot_fingerprint(&lot));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_puzzle_has_the_optimum_asked_for_and_needs_every_car, 0,
                        COUNT_OF(plain));
    tcase_add_loop_test(tests, every_wish_is_met, 0, 24);
    tcase_add_loop_test(tests, cars_are_spread_over_a_large_grid, 0, 6);
    tcase_add_loop_test(tests, a_fence_keeps_the_optimum, 0, 8);
    tcase_add_test(tests, cars_too_long_for_a_fence_reach_a_limit);
    tcase_add_test(tests, the_seed_decides_the_puzzle);
    tcase_add_test(tests, a_limit_leaves_the_nearest_puzzle);
    tcase_add_loop_test(tests, a_fingerprint_ignores_only_disguises, 0, 6);
    tcase_add_loop_test(tests, a_fingerprint_ignores_a_ring_of_walls, 0, 12);
}
