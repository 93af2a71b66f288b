#include "puzzles/lot/cubes/reach.h"

#include "puzzles/lot/cubes/narrow.h"

#include <assert.h>
#include <string.h>

typedef struct {
    Pairs *reached;
    const Pairs *possible;
    const Departures *allowed;
} Growth;

void reach_reset(Pairs *reached)
{
    memset(reached->rows, 0, pairs_bytes(reached));
    for (size_t w = 0; w < reached->words; w++)
        FOR_EACH_BIT (low, reached->start.words[w])
            cube_copy((Vector *)pairs_row(reached, w * WORD_BITS + low), reached->start.vectors,
                      reached->vectors);
    reached->effort->work += pairs_bytes(reached) / 1024;
}

bool reach_has_goal(const Pairs *reached)
{
    const Placements *placements = reached->placements;
    const size_t w = range_word(placements->ranges[placements->lot->target]);
    FOR_EACH_BIT (low, placements->goal[w])
        if (pairs_has(reached, w * WORD_BITS + low))
            return true;
    return false;
}

/* Pairs `to` with each placement in the cube but `from`, both ways round. True if any is new. */
SPECIALISED bool add_pairs(Pairs *reached, size_t from, size_t to, const Cube *cube, size_t vectors)
{
    Vector *row = &reached->rows[to * vectors];
    Cube new;
    cube_copy(new.vectors, cube->vectors, vectors);
    cube_flip(&new, from, vectors);
    cube_flip(&new, to, vectors);
    for (size_t v = 0; v < vectors; v++) {
        new.vectors[v] &= ~row[v];
        row[v] |= new.vectors[v];
    }
    const uint64_t busy_words = cube_busy_words(&new, vectors);
    uint64_t *column = pairs_row(reached, 0) + to / WORD_BITS;
    size_t gained = 0;
    FOR_EACH_BIT (w, busy_words) {
        gained += __builtin_popcountll(new.words[w]);
        FOR_EACH_BIT (low, new.words[w])
            column[(w * WORD_BITS + low) * vectors * VECTOR_WORDS] |= UINT64_C(1) << to % WORD_BITS;
    }
    reached->effort->work += 1 + gained / 8;
    return busy_words != 0;
}

/* Whether a slide need go no farther: a departure from here does all that it would. */
SPECIALISED bool is_last_stop(const Growth *growth, Range range, Departure onward)
{
    return growth->reached->placements->lot->metric == METRIC_STEPS ||
           onward.placement == range.first_bit + onward.way * (range.count - 1) ||
           departures_has(growth->allowed, onward);
}

/* Slides a car from a placement as far as it can, with the others wherever they may then be. Most
 * slides add nothing, so it narrows only when, and for as long as, there may be a new pair. */
SPECIALISED bool depart(const Growth *growth, Range range, size_t from, Way way, size_t vectors)
{
    Pairs *reached = growth->reached;
    Cube others, clear, known;
    cube_copy(others.vectors, &reached->rows[from * vectors], vectors);
    cube_copy(clear.vectors, others.vectors, vectors);
    bool grew = false, is_last = false;
    for (size_t to = from; !is_last;) {
        to += way == WAY_UP ? 1 : -1;
        is_last = is_last_stop(growth, range, (Departure){to, way});
        for (size_t v = 0; v < vectors; v++)
            clear.vectors[v] &= growth->possible->rows[to * vectors + v];
        if (pairs_has(reached, to) &&
            cube_is_within(clear.vectors, &reached->rows[to * vectors], vectors))
            continue;
        cube_copy(known.vectors, &reached->rows[to * vectors], vectors);
        assert(!bits_has(known.words, from) && !bits_has(clear.words, from));
        cube_flip(&known, from, vectors);
        cube_flip(&clear, from, vectors);
        if (!narrow_to(reached, &others, &clear, is_last ? &known : NULL, vectors))
            break;
        grew |= add_pairs(reached, from, to, &others, vectors);
        cube_copy(clear.vectors, others.vectors, vectors);
    }
    return grew;
}

/* Makes each of the car's departures in the set once, up its range and then down. */
SPECIALISED bool drive(const Growth *growth, Range range, const Departures *set, size_t vectors)
{
    const size_t w = range_word(range), first = w * WORD_BITS;
    bool grew = false;
    FOR_EACH_BIT (low, set->by_way[WAY_UP].words[w] & range_mask(range))
        if (pairs_has(growth->reached, first + low))
            grew |= depart(growth, range, first + low, WAY_UP, vectors);
    for (uint64_t left = set->by_way[WAY_DOWN].words[w] & range_mask(range); left;) {
        const size_t high = highest_bit(left);
        left ^= UINT64_C(1) << high;
        if (pairs_has(growth->reached, first + high))
            grew |= depart(growth, range, first + high, WAY_DOWN, vectors);
    }
    return grew;
}

PER_PROCESSOR static bool drive_car(const Growth *growth, int car, const Departures *set)
{
    const Range range = growth->reached->placements->ranges[car];
    growth->reached->effort->work += 1 + range.count * growth->reached->vectors / 4;
    return SPECIALISE_FOR_WORDS(growth->reached->vectors, drive, growth, range, set);
}

bool reach_grow(Pairs *reached, const Pairs *possible, const Departures *allowed,
                const Departures *fresh, ReachExtent extent)
{
    const Lot *lot = reached->placements->lot;
    const Growth growth = {reached, possible, allowed};
    const Departures *set = fresh;
    for (int car = 0, idle = 0; idle < lot->car_count;
         car = car + 1 < lot->car_count ? car + 1 : 0) {
        idle++;
        if (drive_car(&growth, car, set)) {
            if (car == lot->target && extent == REACH_UNTIL_GOAL && reach_has_goal(reached))
                break;
            set = allowed;
            idle = 0;
        }
        if (!effort_spend(reached->effort, 0))
            return false;
    }
    return true;
}

bool pairs_keep_reachable(Pairs *pairs)
{
    Pairs reached;
    if (!pairs_take_blank(pairs, &reached, &pairs->arena))
        return false;
    const Departures every = every_departure(pairs);
    reach_reset(&reached);
    if (!reach_grow(&reached, pairs, &every, &every, REACH_ALL))
        return false;
    arena_release(&pairs->arena, pairs->rows);
    pairs->rows = reached.rows;
    return true;
}

bool pairs_goal_cube(const Pairs *pairs, Cube *cube)
{
    const Placements *placements = pairs->placements;
    const Range range = placements->ranges[placements->lot->target];
    memcpy(cube->words, placements->all, sizeof placements->all);
    cube->words[range_word(range)] &= ~range_mask(range) | placements->goal[range_word(range)];
    return narrow_all(pairs, cube, pairs->vectors);
}
