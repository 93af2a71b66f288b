#include "puzzles/lot/cubes/reach.h"

#include "puzzles/lot/cubes/narrow.h"

#include <assert.h>
#include <string.h>

typedef struct {
    Pairs *reached;
    const Pairs *possible;
    const Departures *allowed;
    Departures due; /* those that are likely to add pairs, and so are made first */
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

/* Adds the pairs of `to` with the new placements, both ways round. */
SPECIALISED void add_pairs(Pairs *reached, size_t to, const Cube *new, size_t vectors)
{
    for (size_t v = 0; v < vectors; v++)
        reached->rows[to * vectors + v] |= new->vectors[v];
    uint64_t *column = pairs_row(reached, 0) + to / WORD_BITS;
    size_t gained = 0;
    FOR_EACH_BIT (w, cube_busy_words(new, vectors)) {
        gained += __builtin_popcountll(new->words[w]);
        FOR_EACH_BIT (low, new->words[w])
            column[(w * WORD_BITS + low) * vectors * VECTOR_WORDS] |= UINT64_C(1) << to % WORD_BITS;
    }
    reached->effort->work += 3 * vectors + gained / 8;
}

/* After a car has gained pairs at `to`, it may drive on from there, others may step into the room
 * that it has left, and its new partners may step to placements that `to` still lacks. */
SPECIALISED void mark_due(Growth *growth, size_t from, size_t to, const Cube *new, size_t vectors)
{
    Cube here;
    cube_clear(here.vectors, vectors);
    cube_flip(&here, to, vectors);
    for (size_t v = 0; v < vectors; v++) {
        const Vector possible = growth->possible->rows[to * vectors + v];
        const Vector paired = growth->reached->rows[to * vectors + v];
        const Vector freed = possible & ~growth->possible->rows[from * vectors + v];
        const Vector lacking = possible & ~paired, beside = paired & ~freed;
        growth->due.by_way[WAY_UP].vectors[v] |=
            growth->allowed->by_way[WAY_UP].vectors[v] &
            (here.vectors[v] | (beside & freed >> 1) | (new->vectors[v] & lacking >> 1));
        growth->due.by_way[WAY_DOWN].vectors[v] |=
            growth->allowed->by_way[WAY_DOWN].vectors[v] &
            (here.vectors[v] | (beside & freed << 1) | (new->vectors[v] & lacking << 1));
    }
}

/* Whether a slide need go no farther: a departure from here does all that it would. */
SPECIALISED bool is_last_stop(const Growth *growth, Departure onward)
{
    return growth->reached->placements->lot->metric == METRIC_STEPS ||
           departures_has(growth->allowed, onward) || !pairs_can_depart(growth->reached, onward);
}

typedef enum { ONLY_ASK, ADD_PAIRS } Purpose;

/* Slides a car as far as it can, with the others wherever they may then be. True if that gives a
 * new pair. Most slides give none, so it narrows only while there may still be one. */
SPECIALISED bool depart(Growth *growth, Departure departure, Purpose purpose, size_t vectors)
{
    Pairs *reached = growth->reached;
    const size_t from = departure.placement;
    Cube others, clear, known, new;
    cube_copy(others.vectors, &reached->rows[from * vectors], vectors);
    cube_copy(clear.vectors, others.vectors, vectors);
    bool grew = false, is_last = !pairs_has(reached, from);
    for (size_t to = from; !is_last;) {
        to += departure.way == WAY_UP ? 1 : -1;
        is_last = is_last_stop(growth, (Departure){to, departure.way});
        reached->effort->work += (vectors + 1) / 2;
        for (size_t v = 0; v < vectors; v++)
            clear.vectors[v] &= growth->possible->rows[to * vectors + v];
        if (pairs_has(reached, to) &&
            cube_is_within(clear.vectors, &reached->rows[to * vectors], vectors))
            continue;
        cube_copy(known.vectors, &reached->rows[to * vectors], vectors);
        assert(!bits_has(known.words, from) && !bits_has(clear.words, from));
        cube_flip(&known, from, vectors);
        cube_flip(&clear, from, vectors);
        const bool may_end_early = is_last && pairs_has(reached, to);
        reached->effort->work += (vectors + 1) / 2;
        if (!narrow_to(reached, &others, &clear, may_end_early ? &known : NULL, vectors))
            break;
        cube_copy(clear.vectors, others.vectors, vectors);
        cube_copy(new.vectors, others.vectors, vectors);
        cube_flip(&new, to, vectors);
        if (cube_is_within(new.vectors, known.vectors, vectors))
            continue;
        if (purpose == ONLY_ASK)
            return true;
        for (size_t v = 0; v < vectors; v++)
            new.vectors[v] &= ~known.vectors[v];
        add_pairs(reached, to, &new, vectors);
        mark_due(growth, from, to, &new, vectors);
        grew = true;
    }
    return grew;
}

/* Makes the due departures of one word, car by car. True if any adds a pair. */
SPECIALISED bool make_due(Growth *growth, size_t w, size_t vectors)
{
    const Placements *placements = growth->reached->placements;
    uint64_t *down = &growth->due.by_way[WAY_DOWN].words[w],
             *up = &growth->due.by_way[WAY_UP].words[w];
    bool grew = false;
    for (uint64_t ahead = UINT64_MAX; (*down | *up) & ahead;) {
        const size_t low = __builtin_ctzll((*down | *up) & ahead), from = w * WORD_BITS + low;
        const Way way = *up >> low & 1 ? WAY_UP : WAY_DOWN;
        growth->due.by_way[way].words[w] ^= UINT64_C(1) << low;
        ahead = UINT64_MAX << placements->ranges[placements->car_of[from]].first_bit % WORD_BITS;
        grew |= depart(growth, (Departure){from, way}, ADD_PAIRS, vectors);
    }
    return grew;
}

/* Being due is only a guess, so the table is complete only when every allowed departure has been
 * made since the last new pair. Whenever none is due, those of one more word fall due. */
SPECIALISED void grow(Growth *growth, ReachExtent extent, size_t vectors)
{
    const Pairs *reached = growth->reached;
    const size_t words = reached->words;
    const size_t target = range_word(reached->placements->ranges[reached->placements->lot->target]);
    size_t unchecked = 0, next_checked = 0;
    for (size_t w = 0, idle = 0; effort_spend(reached->effort, 0); w = w + 1 < words ? w + 1 : 0) {
        if (++idle > words) {
            if (unchecked-- == 0)
                return;
            w = next_checked;
            next_checked = w + 1 < words ? w + 1 : 0;
            for (Way way = 0; way < WAYS; way++)
                growth->due.by_way[way].words[w] = growth->allowed->by_way[way].words[w];
        }
        if (make_due(growth, w, vectors)) {
            if (w == target && extent == REACH_UNTIL_GOAL && reach_has_goal(reached))
                return;
            unchecked = words;
            idle = 0;
        }
    }
}

PER_PROCESSOR static void grow_any_size(Growth *growth, ReachExtent extent)
{
    SPECIALISE_FOR_WORDS(growth->reached->vectors, grow, growth, extent);
}

bool reach_grow(Pairs *reached, const Pairs *possible, const Departures *allowed,
                const Departures *fresh, ReachExtent extent)
{
    Growth growth = {reached, possible, allowed, *fresh};
    grow_any_size(&growth, extent);
    return reached->effort->halt == HALT_NONE;
}

PER_PROCESSOR static bool ask_any_size(Growth *growth, Departure departure)
{
    return SPECIALISE_FOR_WORDS(growth->reached->vectors, depart, growth, departure, ONLY_ASK);
}

bool reach_would_grow(Pairs *reached, const Pairs *possible, const Departures *allowed,
                      Departure departure)
{
    Growth growth; /* too large to clear for what a question never reads */
    growth.reached = reached;
    growth.possible = possible;
    growth.allowed = allowed;
    return ask_any_size(&growth, departure);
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
