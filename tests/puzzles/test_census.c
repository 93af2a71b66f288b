#include "puzzles/lot/analyze.h"
#include "puzzles/lot/forward/census.h"
#include "puzzles/lot/forward/estimate.h"
#include "puzzles/lot/hint.h"
#include "puzzles/lot/solve.h"
#include "support/lots.h"
#include "support/naive.h"
#include "support/suite.h"

#include <stdlib.h>

enum { NAIVE_STATES = 150, LOTS_PER_SEED = 40 };

/* The free cars make millions of states, yet it is only two moves from solved. */
static const char *const roomy_lot = "BB......../CC......../DD......../AA.E....../...E....../"
                                     "FF......../GG......../HH......../II........";

static Budget budget = {.limit = 1 << 30};

static int optimum_from(Lot lot, Positions start, size_t max_states)
{
    lot.start = start;
    return naive_optimum(&lot, max_states);
}

/* Counts the shortest solutions from each state, nearest to solved first. */
static double count_solutions(const Lot *lot, const Positions *states, const int *optima,
                              size_t count)
{
    double ways[NAIVE_STATES + 1] = {0};
    for (int optimum = 0; optimum <= optima[0]; optimum++)
        for (size_t i = 0; i < count; i++) {
            ways[i] += optima[i] == 0 && optimum == 0;
            for (size_t k = 0; k < count && optima[i] == optimum; k++)
                if (optima[k] == optimum - 1 && naive_are_neighbours(lot, &states[i], &states[k]))
                    ways[i] += ways[k];
        }
    return ways[0];
}

static void expect_analysis(const Lot *lot, const Positions *states, size_t count, Arena *arena)
{
    const Analysis analysis = lot_analyze(lot, &(Effort){.budget = &budget}, arena);
    const int optimum = naive_optimum(lot, count);
    ck_assert_int_eq(analysis.outcome, optimum < 0 ? OUTCOME_UNSOLVABLE : OUTCOME_SOLVED);
    ck_assert_uint_eq(analysis.reachable, count);
    if (optimum < 0) {
        ck_assert_uint_eq(analysis.distance_count, 0);
        return;
    }
    size_t distances[NAIVE_STATES + 1] = {0};
    int optima[NAIVE_STATES + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        optima[i] = optimum_from(*lot, states[i], count);
        distances[optima[i]]++;
    }
    ck_assert_double_eq(analysis.solutions, count_solutions(lot, states, optima, count));
    ck_assert_mem_eq(analysis.distances, distances, analysis.distance_count * sizeof *distances);
    ck_assert_uint_eq(distances[analysis.distance_count], 0);
    ck_assert_int_eq(optimum_from(*lot, analysis.hardest, count), analysis.distance_count - 1);
    ck_assert_int_eq(plan_cost(analysis.start.plan, lot->metric), optimum);
    ck_assert(naive_replays(lot, analysis.start.plan));
}

static size_t count_legal_moves(const Lot *lot)
{
    size_t count = 0;
    for (int car = 0; car < lot->car_count; car++)
        for (int to = 0; to < LOT_MAX_SIDE; to++)
            count += naive_is_legal(lot, &lot->start, (Slide){car, lot->start.of[car], to});
    return count;
}

static void expect_hints(const Lot *lot, size_t max_states, Arena *arena)
{
    const Hints hints = lot_hints(lot, &(Effort){.budget = &budget}, arena);
    const bool is_solvable = naive_optimum(lot, max_states) >= 0;
    ck_assert_int_eq(hints.outcome, is_solvable ? OUTCOME_SOLVED : OUTCOME_UNSOLVABLE);
    ck_assert_uint_eq(hints.count, count_legal_moves(lot));
    for (size_t i = 0; i < hints.count; i++) {
        const Hint hint = hints.hints[i];
        const Positions moved = positions_after(&lot->start, hint.slide);
        ck_assert(naive_is_legal(lot, &lot->start, hint.slide));
        ck_assert_int_eq(hint.moves_left,
                         is_solvable ? optimum_from(*lot, moved, max_states) : HINT_UNPROVEN);
        ck_assert(i == 0 || hints.hints[i - 1].moves_left <= hint.moves_left);
    }
}

START_TEST(analyses_and_hints_match_a_naive_search_from_every_state)
{
    Random random = {_i};
    int compared = 0;
    for (int i = 0; i < LOTS_PER_SEED; i++) {
        const Lot lot = random_lot(&random, 3 + i % 4, 4 + i % 3, 45 + i);
        size_t count = 0;
        Positions *states = naive_reachable(&lot, NAIVE_STATES, &count);
        if (!states)
            continue;
        compared++;
        Arena arena = {.budget = &budget};
        expect_analysis(&lot, states, count, &arena);
        expect_hints(&lot, count, &arena);
        arena_release_all(&arena);
        free(states);
    }
    ck_assert_int_gt(compared, LOTS_PER_SEED / 3);
    ck_assert_uint_eq(budget.used, 0);
}
END_TEST

START_TEST(states_at_stops_keep_their_distances)
{
    Random random = {300 + _i};
    size_t all_states = 0, states_at_stops = 0;
    for (int i = 0; i < LOTS_PER_SEED; i++) {
        const Lot lot = random_lot(&random, 3 + i % 5, 4 + i % 4, 35 + i);
        Effort effort = {.budget = &budget};
        Census whole, at_stops;
        ck_assert(census_open(&whole, &lot, &effort) && census_open(&at_stops, &lot, &effort));
        census_keep_to_stops(&at_stops);
        if (census_take(&whole, 20000)) {
            ck_assert(census_take(&at_stops, whole.reachable));
            ck_assert_int_eq(census_layers(&at_stops) > 0, census_layers(&whole) > 0);
            bool are_true = true;
            for (size_t distance = 0; distance < census_layers(&at_stops); distance++)
                for (size_t k = 0; k < census_count_at(&at_stops, distance); k++) {
                    const Positions state = census_state_at(&at_stops, distance, k);
                    are_true &= census_distance(&whole, &state) == (int)distance;
                }
            ck_assert(are_true);
            all_states += whole.reachable;
            states_at_stops += at_stops.reachable;
        }
        census_close(&whole);
        census_close(&at_stops);
    }
    ck_assert_uint_lt(states_at_stops, all_states);
}
END_TEST

START_TEST(hints_need_no_census_of_a_lot_with_too_many_states)
{
    const Lot lot = lot_from_text(roomy_lot);
    Arena arena = {.budget = &budget};
    expect_hints(&lot, 100000, &arena);
    arena_release_all(&arena);
}
END_TEST

START_TEST(too_many_states_are_seen_at_once_and_the_lot_is_still_settled)
{
    static const struct {
        const char *board;
        int optimum;
    } lots[] = {
        {"BB........../CC........../DD........../AA.E......../...E......../"
         "FF........../GG........../HH........../II........../JJ..........",
         2},
        /* Too crowded for any one state to show it, but not for its halves. */
        {".WW.UTVVVB/.K..UTbbbB/.KGGU....B/P.....CDDJ/PAA..EC..J/P.OOOECZL./.F....HZLa/.FSQX.HRRa/"
         ".NSQX.HYYa/.NSQ.IIIMM",
         12},
    };
    const Lot lot = lot_from_text(lots[_i].board);
    Arena arena = {.budget = &budget};
    Effort effort = {.budget = &(Budget){.limit = 48 << 20}};
    const Analysis analysis = lot_analyze(&lot, &effort, &arena);
    ck_assert_int_eq(analysis.outcome, OUTCOME_LIMIT_REACHED);
    ck_assert_int_eq(effort.halt, HALT_TOO_LARGE);
    ck_assert_int_eq(analysis.start.bounds.outcome, OUTCOME_SOLVED);
    ck_assert_int_eq(analysis.start.bounds.lower_bound, lots[_i].optimum);
    ck_assert_uint_gt(analysis.reachable, CENSUS_MAX_BYTES / 64);
    arena_release_all(&arena);
}
END_TEST

START_TEST(estimates_never_overstate_the_states)
{
    Random random = {200 + _i};
    size_t all_by_cars = 0, all_by_halves = 0;
    for (int i = 0; i < LOTS_PER_SEED; i++) {
        const Lot lot =
            i % 2 ? random_lot(&random, 3 + i % 5, 24, 85) : random_lot(&random, 6, 7, 60);
        Effort effort = {.budget = &budget};
        Census census;
        ck_assert(census_open(&census, &lot, &effort));
        if (_i % 2)
            census_keep_to_stops(&census);
        const Placements *placements = &census.placements;
        uint64_t start[MAX_PLACEMENT_WORDS];
        placements_encode(placements, &lot.start, start);
        Walk walk;
        ck_assert(walk_open(&walk, placements, start, census.stops, NULL, &effort));
        while (walk.bfs.count < 20000 && walk_advance(&walk)) {
        }
        if (bfs_is_exhausted(&walk.bfs)) {
            const uint64_t *state =
                bfs_state(&walk.bfs, random_below(&random, (int)walk.bfs.count));
            const size_t by_cars = estimate_by_cars(placements, census.stops, state, &effort);
            const size_t by_halves =
                estimate_by_halves(placements, census.stops, state, SIZE_MAX, &effort);
            ck_assert_uint_le(by_cars, walk.bfs.count);
            ck_assert_uint_le(by_halves, walk.bfs.count);
            all_by_cars += by_cars;
            all_by_halves += by_halves;
        }
        walk_close(&walk);
        census_close(&census);
    }
    ck_assert_uint_gt(all_by_cars, LOTS_PER_SEED);
    ck_assert_uint_gt(all_by_halves, LOTS_PER_SEED);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, estimates_never_overstate_the_states, 0, 8);
    tcase_add_loop_test(tests, analyses_and_hints_match_a_naive_search_from_every_state, 0, 15);
    tcase_add_loop_test(tests, states_at_stops_keep_their_distances, 0, 20);
    tcase_add_test(tests, hints_need_no_census_of_a_lot_with_too_many_states);
    tcase_add_loop_test(tests, too_many_states_are_seen_at_once_and_the_lot_is_still_settled, 0, 2);
}
