/* Pins the work that the solver counts. A refactoring must not move it; a change to the search
 * moves it, and the new figures in its commit show what it gained and lost. */
#include "garage/garages.h"
#include "support/suite.h"

#include <inttypes.h>

enum { ALLOWANCE = 4000000 };

typedef enum { SHUFFLE, SHUFFLE_TWO_KINDS, SWAP_NEIGHBOURS, RETRIEVE_ONE, RETRIEVE_FIVE } Job;

typedef struct {
    uint32_t side, empty_count;
    Job job;
    bool drives;
    uint64_t seed;
} Shape;

/* Between them, they give every engine a turn. Where the bounds differ, the allowance ran out. */
static const struct {
    Shape shape;
    int lower_bound, cost;
    uint64_t work;
} signature[] = {
    {{3, 1, SHUFFLE, false, 1}, 18, 18, 2997},
    {{4, 1, SHUFFLE, false, 1}, 45, 45, 923707},
    {{6, 2, SHUFFLE, false, 1}, 128, 186, 4007988},
    {{10, 88, SHUFFLE, false, 1}, 83, 83, 28720},
    {{4, 7, SHUFFLE, true, 1}, 6, 6, 2439},
    {{4, 2, SHUFFLE_TWO_KINDS, false, 1}, 18, 18, 279083},
    {{10, 3, SWAP_NEIGHBOURS, false, 1}, 44, 44, 160314},
    {{10, 8, RETRIEVE_ONE, false, 1}, 49, 49, 11453},
    {{6, 14, RETRIEVE_FIVE, true, 1}, 6, 6, 5764},
    {{8, 6, RETRIEVE_FIVE, false, 1}, 46, 75, 4003281},
};

static Example example;

static void set_job(Job job, Random *random)
{
    const uint32_t count = example.garage.spot_count;
    for (uint32_t spot = 0; job == SHUFFLE_TWO_KINDS && spot < count; spot++)
        if (example.initial[spot] != GARAGE_EMPTY)
            example.initial[spot] = example.final[spot] = 1 + spot % 2;
    if (job == SWAP_NEIGHBOURS) {
        example.initial[count / 2] = example.final[count / 2 + 1];
        example.initial[count / 2 + 1] = example.final[count / 2];
    } else {
        shuffle_spots(random, example.initial, count);
    }
    if (job == RETRIEVE_ONE || job == RETRIEVE_FIVE) {
        example_ask_for(&example, job == RETRIEVE_ONE ? 1 : 5);
        for (uint32_t turn = 0; turn < example.garage.wanted_count; turn++)
            example.wanted[turn] = 1 + turn;
        example.is_exit[0] = true;
    }
}

static const Garage *garage_of(Shape shape)
{
    example_grid(&example, shape.side, shape.side, shape.empty_count);
    example.garage.drives = shape.drives;
    set_job(shape.job, &(Random){shape.seed});
    return &example.garage;
}

START_TEST(the_work_is_as_it_was)
{
    Budget budget = {.limit = 1 << 30};
    Effort effort = {.budget = &budget, .allowance = ALLOWANCE};
    const Bounds bounds =
        garage_solve(garage_of(signature[_i].shape), (GarageOptions){0}, &effort, &example.arena)
            .bounds;
    example_close(&example);
    ck_assert_msg(bounds.lower_bound == signature[_i].lower_bound &&
                      bounds.cost == signature[_i].cost && effort.work == signature[_i].work,
                  "it is now %d, %d, %" PRIu64, bounds.lower_bound, bounds.cost, effort.work);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_work_is_as_it_was, 0, COUNT_OF(signature));
}
