#include "puzzles/lot/generator/generate.h"
#include "support/naive.h"
#include "support/suite.h"

#include <string.h>

enum { NAIVE_STATES = 1000000 };

static Budget budget = {.limit = 1 << 30};

static const Recipe recipes[] = {
    {1, 6, 6, 0, 1},  {2, 3, 3, 0, 2},   {5, 4, 4, 0, 3},     {12, 6, 6, 0, 4},
    {25, 6, 6, 2, 5}, {9, 6, 6, 9, 6},   {10, 5, 7, 1, 7},    {6, 3, 12, 0, 8},
    {6, 10, 4, 0, 9}, {7, 4, 13, 9, 10}, {4, 11, 10, 20, 11}, {2, 32, 32, 256, 12},
};

static int count_walls(const Lot *lot)
{
    int count = 0;
    for (int row = 0; row < lot->rows; row++)
        count += __builtin_popcount(lot->walls[row]);
    return count;
}

START_TEST(a_puzzle_has_the_optimum_asked_for_and_needs_every_car)
{
    const Recipe *recipe = &recipes[_i];
    Arena arena = {.budget = &budget};
    const Generated generated = lot_generate(recipe, &(Effort){.budget = &budget}, &arena);
    const Lot *lot = &generated.lot;
    ck_assert_int_eq(generated.outcome, OUTCOME_SOLVED);
    ck_assert(lot->rows == recipe->rows && lot->cols == recipe->cols);
    ck_assert_int_eq(count_walls(lot), recipe->walls);
    ck_assert_int_eq(naive_optimum(lot, NAIVE_STATES), recipe->moves);
    ck_assert_int_eq(generated.answer.plan.count, recipe->moves);
    ck_assert(naive_replays(lot, generated.answer.plan));
    for (int car = 1; car < lot->car_count; car++) {
        Lot fewer = *lot;
        fewer.cars[car] = lot->cars[--fewer.car_count];
        fewer.start.of[car] = lot->start.of[fewer.car_count];
        const int optimum = naive_optimum(&fewer, NAIVE_STATES);
        ck_assert(optimum >= 0 && optimum < recipe->moves);
    }
    arena_release_all(&arena);
    ck_assert_uint_eq(budget.used, 0);
}
END_TEST

static Lot generate_with_seed(uint64_t seed)
{
    Arena arena = {.budget = &budget};
    const Lot lot =
        lot_generate(&(Recipe){15, 6, 6, 1, seed}, &(Effort){.budget = &budget}, &arena).lot;
    arena_release_all(&arena);
    return lot;
}

START_TEST(the_seed_decides_the_puzzle)
{
    const Lot lot = generate_with_seed(1), again = generate_with_seed(1),
              other = generate_with_seed(2);
    ck_assert_mem_eq(lot.cars, again.cars, sizeof lot.cars);
    ck_assert_mem_eq(&lot.start, &again.start, sizeof lot.start);
    ck_assert(memcmp(lot.cars, other.cars, sizeof lot.cars) != 0);
}
END_TEST

START_TEST(a_limit_leaves_the_nearest_puzzle)
{
    Arena arena = {.budget = &budget};
    Effort effort = {.budget = &budget, .allowance = 1000000};
    const Generated generated = lot_generate(&(Recipe){500, 5, 5, 0, 1}, &effort, &arena);
    ck_assert_int_eq(generated.outcome, OUTCOME_LIMIT_REACHED);
    ck_assert_int_eq(effort.halt, HALT_ALLOWANCE);
    ck_assert_int_gt(generated.answer.plan.count, 5);
    ck_assert_int_eq(naive_optimum(&generated.lot, NAIVE_STATES), generated.answer.plan.count);
    arena_release_all(&arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_puzzle_has_the_optimum_asked_for_and_needs_every_car, 0,
                        COUNT_OF(recipes));
    tcase_add_test(tests, the_seed_decides_the_puzzle);
    tcase_add_test(tests, a_limit_leaves_the_nearest_puzzle);
}
