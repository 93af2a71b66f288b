#include "puzzles/lot/forward/census.h"
#include "puzzles/lot/hint.h"
#include "puzzles/lot/neighbours.h"
#include "puzzles/lot/solve.h"
#include "support/lots.h"
#include "support/suite.h"

enum { LOTS_PER_SEED = 40 };

static Budget budget = {.limit = 1 << 30};

/* The hints of `listed` again, unproven. */
static Hints blank_hints(const Hints *listed, Effort *effort, Arena *arena)
{
    const Hints hints = {.start = {.arena = arena, .effort = effort},
                         .hints = arena_take(arena, listed->count, sizeof(Hint)),
                         .count = listed->count};
    for (size_t i = 0; i < hints.count; i++)
        hints.hints[i] = (Hint){listed->hints[i].slide, HINT_UNPROVEN};
    return hints;
}

/* Each engine that solves the start hands down a different kind of bound. */
START_TEST(each_engine_ranks_the_moves_as_a_census_does)
{
    static const unsigned for_start[] = {ALL_ENGINES, 1 << ENGINE_SUBLOT,
                                         1 << ENGINE_LANDMARKS | 1 << ENGINE_BACKWARD};
    Strategy strategy = lot_strategy;
    strategy.engines = for_start[_i / NEIGHBOUR_ENGINES % COUNT_OF(for_start)];
    strategy.backward_head_start = 0;
    strategy.backward_small = 1;
    strategy.sublot_most_percent = 100;
    Random random = {100 + _i};
    size_t compared = 0;
    for (int i = 0; i < LOTS_PER_SEED; i++) {
        const Lot lot = random_lot(&random, 5 + i % 2, 6, 40 + i);
        Arena arena = {.budget = &budget};
        Effort effort = {.budget = &budget};
        const Hints listed = lot_hints(&lot, &effort, &arena);
        Hints hints = blank_hints(&listed, &effort, &arena);
        neighbours_solve(&lot, &strategy, 1U << _i % NEIGHBOUR_ENGINES, &hints);
        Census census;
        ck_assert(census_open(&census, &lot, &effort) && census_take(&census, SIZE_MAX));
        for (size_t k = 0; k < hints.count && census_layers(&census) > 0; k++, compared++) {
            const Positions moved = positions_after(&lot.start, hints.hints[k].slide);
            ck_assert_int_eq(hints.hints[k].moves_left, census_distance(&census, &moved));
        }
        census_close(&census);
        arena_release_all(&arena);
    }
    ck_assert_uint_gt(compared, LOTS_PER_SEED);
    ck_assert_uint_eq(budget.used, 0);
}
END_TEST

/* Too large for a census, so the neighbours share landmarks and plans. */
START_TEST(each_neighbour_of_a_large_lot_has_the_optimum_that_it_has_alone)
{
    enum { LEAST_OPTIMUM = 8, MOST_WORK = 200000 };
    Random random = {_i};
    Arena arena = {.budget = &budget};
    Lot lot;
    for (Bounds bounds = {0}; bounds.outcome != OUTCOME_SOLVED || bounds.cost < LEAST_OPTIMUM;) {
        lot = random_lot(&random, 9, 9 + _i % 3, 75);
        bounds = lot_solve(&lot, &(Effort){&budget, .allowance = MOST_WORK}, &arena).bounds;
    }
    Effort effort = {.budget = &budget};
    const Hints hints = lot_hints(&lot, &effort, &arena);
    ck_assert_int_eq(hints.outcome, OUTCOME_SOLVED);
    for (size_t i = 0; i < hints.count; i++) {
        Lot moved = lot;
        moved.start = positions_after(&lot.start, hints.hints[i].slide);
        ck_assert_int_eq(hints.hints[i].moves_left, lot_solve(&moved, &effort, &arena).bounds.cost);
    }
    arena_release_all(&arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_engine_ranks_the_moves_as_a_census_does, 0, 36);
    tcase_add_loop_test(tests, each_neighbour_of_a_large_lot_has_the_optimum_that_it_has_alone, 0,
                        12);
}
