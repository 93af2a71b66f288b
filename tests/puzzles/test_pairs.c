#include "puzzles/lot/cubes/reach.h"
#include "support/lots.h"
#include "support/naive.h"
#include "support/suite.h"

#include <stdlib.h>

enum { NAIVE_STATES = 3000, LOTS_PER_SEED = 40 };

static Budget budget = {.limit = 1 << 30};

static bool overlap(const Lot *lot, int one, int one_at, int other, int other_at)
{
    for (int i = 0; i < lot->cars[one].length; i++)
        for (int k = 0; k < lot->cars[other].length; k++) {
            const Cell a = car_cell(lot->cars[one], one_at + i);
            const Cell b = car_cell(lot->cars[other], other_at + k);
            if (a.row == b.row && a.col == b.col)
                return true;
        }
    return false;
}

static bool fit_together(const Placements *placements, size_t one, size_t other)
{
    if (!bits_has(placements->all, one) || !bits_has(placements->all, other))
        return false;
    if (placements->car_of[one] == placements->car_of[other])
        return one == other;
    return !overlap(placements->lot, placements->car_of[one], placement_position(placements, one),
                    placements->car_of[other], placement_position(placements, other));
}

static bool holds_state(const Pairs *pairs, const Positions *positions)
{
    uint64_t state[MAX_PLACEMENT_WORDS], absent = 0;
    placements_encode(pairs->placements, positions, state);
    for (int car = 0; car < pairs->placements->lot->car_count; car++) {
        const int placement = placement_of(pairs->placements, car, positions->of[car]);
        for (size_t w = 0; w < pairs->words; w++)
            absent |= state[w] & ~pairs_with(pairs, placement)[w];
    }
    return !absent;
}

START_TEST(the_table_starts_as_the_pairs_that_fit_and_only_shrinks)
{
    Random random = {_i};
    const Lot lot = random_lot(&random, random_between(&random, 3, LOT_MAX_SIDE),
                               random_between(&random, 3, LOT_MAX_SIDE), 60);
    Placements placements;
    placements_init(&placements, &lot);
    Effort effort = {.budget = &budget};
    Pairs fitting, reachable;
    ck_assert(pairs_open(&fitting, &placements, &effort));
    ck_assert(pairs_open(&reachable, &placements, &effort) && pairs_keep_reachable(&reachable));
    int wrong = 0;
    for (size_t one = 0; one < placements.words * WORD_BITS; one++)
        for (size_t other = 0; other < placements.words * WORD_BITS; other++) {
            const bool fits = fit_together(&placements, one, other);
            wrong += bits_has(pairs_with(&fitting, one), other) != fits;
            wrong += bits_has(pairs_with(&reachable, one), other) && !fits;
        }
    ck_assert_int_eq(wrong, 0);
    pairs_close(&fitting);
    pairs_close(&reachable);
}
END_TEST

START_TEST(every_reachable_state_keeps_its_pairs)
{
    Random random = {_i};
    int compared = 0;
    for (int i = 0; i < LOTS_PER_SEED; i++) {
        const int rows = random_between(&random, 3, 9), cols = random_between(&random, 3, 9);
        const Lot lot = random_lot(&random, rows, cols, random_between(&random, 70, 90));
        size_t count = 0;
        Positions *states = naive_reachable(&lot, NAIVE_STATES, &count);
        if (!states)
            continue;
        compared++;
        Placements placements;
        placements_init(&placements, &lot);
        Effort effort = {.budget = &budget};
        Pairs pairs;
        ck_assert(pairs_open(&pairs, &placements, &effort) && pairs_keep_reachable(&pairs));
        bool holds = true;
        for (size_t k = 0; k < count; k++)
            holds &= holds_state(&pairs, &states[k]);
        ck_assert(holds);
        pairs_close(&pairs);
        free(states);
    }
    ck_assert_int_gt(compared, LOTS_PER_SEED / 3);
    ck_assert_uint_eq(budget.used, 0);
}
END_TEST

/* A table that some allowed departure could still grow may lack reachable states. */
START_TEST(a_table_grown_bit_by_bit_is_complete_each_time)
{
    enum { ROUNDS = 8 };
    Random random = {_i};
    const Lot lot = random_lot(&random, 8 + _i % 9, 8 + _i % 7, 70);
    Placements placements;
    placements_init(&placements, &lot);
    Effort effort = {.budget = &budget};
    Pairs possible, reached;
    ck_assert(pairs_open(&possible, &placements, &effort) &&
              pairs_take_blank(&possible, &reached, &possible.arena));
    reach_reset(&reached);
    const Departures every = every_departure(&possible);
    Departures allowed = {0};
    int useful_before = 0, useful_after = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Departures fresh = {0};
        for (size_t i = 0; i < WAYS * placements.words * WORD_BITS; i++) {
            const Departure departure = {i / WAYS, i % WAYS};
            if (departures_has(&every, departure) && random_below(&random, ROUNDS / 2) == 0) {
                departures_add(&fresh, departure);
                useful_before += reach_would_grow(&reached, &possible, &allowed, departure);
            }
        }
        departures_add_all(&allowed, &fresh, possible.vectors);
        ck_assert(reach_grow(&reached, &possible, &allowed, &fresh, REACH_ALL));
        for (size_t i = 0; i < WAYS * placements.words * WORD_BITS; i++) {
            const Departure departure = {i / WAYS, i % WAYS};
            useful_after += departures_has(&allowed, departure) &&
                            reach_would_grow(&reached, &possible, &allowed, departure);
        }
    }
    ck_assert_int_gt(useful_before, 0);
    ck_assert_int_eq(useful_after, 0);
    pairs_close(&possible);
}
END_TEST

START_TEST(a_goal_behind_a_jam_is_out_of_reach)
{
    const bool is_jammed = _i;
    const Lot lot = lot_from_text(is_jammed ? "..B.../..B.../AAB.../....../....../CCCDD."
                                            : "..B.../..B.../AAB.../....../....../CCC...");
    Placements placements;
    placements_init(&placements, &lot);
    Effort effort = {.budget = &budget};
    Pairs pairs;
    ck_assert(pairs_open(&pairs, &placements, &effort) && pairs_keep_reachable(&pairs));
    const int goal = placement_of(&placements, lot.target, lot.goal_first);
    ck_assert_int_eq(bits_has(pairs_with(&pairs, goal), goal), !is_jammed);
    pairs_close(&pairs);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_table_starts_as_the_pairs_that_fit_and_only_shrinks, 0, 12);
    tcase_add_loop_test(tests, every_reachable_state_keeps_its_pairs, 0, 20);
    tcase_add_loop_test(tests, a_table_grown_bit_by_bit_is_complete_each_time, 0, 30);
    tcase_add_loop_test(tests, a_goal_behind_a_jam_is_out_of_reach, 0, 2);
}
