/* The classes are exactly the sets of cars that the exchanges can permute. */
#include "garage/plan/layouts.h"
#include "puzzles/garage/plan/classes.h"
#include "puzzles/garage/plan/construct.h"
#include "support/suite.h"

#include <string.h>

static Budget budget = {.limit = 1 << 30};
static Example example;
static Arena arena;
static Effort effort;
static Layout layout;
static Classes classes;
static Draft draft;

static void open_example(void)
{
    arena_release_all(&arena);
    arena.budget = effort.budget = &budget;
    ck_assert(layout_build(&layout, &example.roads, &arena) &&
              classes_open(&classes, &layout, &arena) &&
              draft_open(&draft, &example.garage, &layout, &effort, &arena));
    classes_load(&classes, layout.order[0], example.initial);
}

/* Whether the moves follow lanes, and move each car in `spots` to the next and no other car. */
static bool cycles(const uint32_t *spots, int count)
{
    uint32_t kinds[EXAMPLE_SPOTS], expected[EXAMPLE_SPOTS];
    const size_t size = example.garage.spot_count * sizeof *kinds;
    memcpy(kinds, example.initial, size);
    memcpy(expected, example.initial, size);
    for (int i = 0; i < count; i++)
        expected[spots[(i + 1) % count]] = example.initial[spots[i]];
    for (size_t i = 0; i < draft.count; i++) {
        const GarageMove move = draft.moves[i];
        if (!roads_join(&example.roads, move.from, move.to) || kinds[move.to] != GARAGE_EMPTY)
            return false;
        kinds[move.to] = kinds[move.from];
        kinds[move.from] = GARAGE_EMPTY;
    }
    return !memcmp(kinds, expected, size);
}

START_TEST(two_cars_swap_exactly_if_they_are_of_one_class)
{
    for (int seed = 0; seed < 1000; seed++) {
        Random random = {seed};
        const uint32_t count = random_between(&random, 6, 16);
        draw_corridors(&example, &random, count, random_between(&random, 1, 8),
                       25 * random_below(&random, 5), 2 + seed % 2 * random_below(&random, 3));
        open_example();
        for (uint32_t one = 0; one < count && !layout_is_ring(&layout, layout.order[0]); one++)
            for (uint32_t other = 0; other < count; other++) {
                draft_load(&draft, example.initial);
                if (one == other || !draft.car_at[one] || !draft.car_at[other])
                    continue;
                const bool swaps = swap_cars(&draft, draft.car_at[one], draft.car_at[other]);
                const bool expected = class_at(&classes, one) == class_at(&classes, other);
                ck_assert_msg(swaps == expected && cycles((uint32_t[]){one, other}, swaps ? 2 : 0),
                              "seed %d", seed);
            }
    }
}
END_TEST

START_TEST(any_three_cars_of_a_block_cycle)
{
    int tried = 0;
    for (int seed = 0; seed < 4000; seed++) {
        Random random = {seed};
        const uint32_t count = random_between(&random, 4, seed % 4 ? 12 : 40);
        draw_corridors(&example, &random, count, random_between(&random, 1, 8), 90, 1);
        open_example();
        draft_load(&draft, example.initial);
        uint32_t spots[EXAMPLE_SPOTS], cars[3], found = 0;
        for (uint32_t spot = 0; spot < count; spot++)
            spots[spot] = spot;
        shuffle_spots(&random, spots, count);
        uint32_t block = NO_SPOT;
        for (uint32_t i = 0; i < count && found < 3; i++) {
            const uint32_t class = draft.car_at[spots[i]] ? class_at(&classes, spots[i]) : count;
            if (class < count && layout.spots[class].shape >= BLOCK_BIPARTITE &&
                (block == NO_SPOT || block == class)) {
                block = class;
                spots[found] = spots[i];
                cars[found++] = draft.car_at[spots[i]];
            }
        }
        if (found == 3) {
            ck_assert_msg(cycle_cars(&draft, block, cars) && cycles(spots, 3), "seed %d", seed);
            tried++;
        }
    }
    ck_assert_int_gt(tried, 1000);
}
END_TEST

static void close_all(void)
{
    arena_release_all(&arena);
    example_close(&example);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, close_all);
    tcase_add_test(tests, two_cars_swap_exactly_if_they_are_of_one_class);
    tcase_add_test(tests, any_three_cars_of_a_block_cycle);
}
