#include "puzzles/lot/pairs.h"

#include "puzzles/lot/lines.h"
#include "search/compiler.h"

#include <string.h>

static uint64_t *row_of(const Pairs *pairs, size_t placement)
{
    return &pairs->rows[placement * pairs->words];
}

static bool take_rows(Pairs *pairs, Arena *arena)
{
    pairs->rows =
        arena_take_zeroed(arena, pairs->words * WORD_BITS, pairs->words * sizeof(uint64_t));
    return pairs->rows || effort_halt(pairs->effort, HALT_MEMORY);
}

/* Fills in the rows of one car, leaving out the placements that each would overlap. */
static void add_car(Pairs *pairs, int index)
{
    const Placements *placements = pairs->placements;
    const Lot *lot = placements->lot;
    const Car car = lot->cars[index];
    const Range range = placements->ranges[index];
    for (int i = 0; i < range.count; i++)
        memcpy(row_of(pairs, range.first_bit + i), placements->all,
               pairs->words * sizeof(uint64_t));
    for (int other = 0; other < lot->car_count; other++) {
        const Car rival = lot->cars[other];
        const Range room = placements->ranges[other];
        const uint64_t crossing = cells_on_line_of(car, rival, UINT32_MAX);
        const uint64_t near = positions_touching(car, crossing) >> range.lowest;
        FOR_EACH_BIT (i, near & low_bits(range.count)) {
            const uint64_t cells =
                cells_on_line_of(rival, car, cells_at(car, range.lowest + (int)i));
            const uint64_t hit = other == index ? ~(UINT64_C(1) << i)
                                                : positions_touching(rival, cells) >> room.lowest;
            row_of(pairs, range.first_bit + i)[range_word(room)] &=
                ~(hit << room.first_bit % WORD_BITS & range_mask(room));
        }
    }
    bits_add(pairs->tops, range.first_bit + range.count - 1);
}

bool pairs_open(Pairs *pairs, const Placements *placements, Effort *effort)
{
    *pairs = (Pairs){.placements = placements,
                     .words = placements->words,
                     .effort = effort,
                     .arena = {.budget = effort->budget}};
    if (!take_rows(pairs, &pairs->arena))
        return false;
    const int cars = placements->lot->car_count;
    for (int car = 0; car < cars; car++)
        add_car(pairs, car);
    return effort_spend(effort, cars * cars + pairs->words * pairs->words * 16);
}

void pairs_close(Pairs *pairs)
{
    arena_release_all(&pairs->arena);
}

/* Finds what in the set can stand with none of the placements that it leaves to one car. */
SPECIALISED void find_unsupported(const Pairs *pairs, const uint64_t *set, Range range,
                                  uint64_t *unsupported)
{
    const size_t words = pairs->words, own = range_word(range);
    memcpy(unsupported, set, words * sizeof *set);
    unsupported[own] &= ~range_mask(range);
    FOR_EACH_BIT (low, set[own] & range_mask(range)) {
        const uint64_t *row = pairs_with(pairs, own * WORD_BITS + low);
        uint64_t left = 0;
        for (size_t w = 0; w < words; w++)
            left |= unsupported[w] &= ~row[w];
        pairs->effort->work += 1 + words / 32;
        if (!left)
            return;
    }
}

/* Removes `unwanted` from the set, and then all that this leaves without support. False if some
 * car has no placement left. */
SPECIALISED bool narrow(const Pairs *pairs, uint64_t *set, uint64_t *unwanted)
{
    const Placements *placements = pairs->placements;
    const size_t words = pairs->words;
    uint64_t shrunk[MAX_PLACEMENT_WORDS];
    memset(shrunk, 0, words * sizeof *shrunk);
    for (;;) {
        uint64_t missing = 0;
        for (size_t w = 0; w < words; w++) {
            shrunk[w] |= pairs_cars_in(pairs, w, set[w] & unwanted[w]);
            set[w] &= ~unwanted[w];
            missing |= pairs_cars_missing(pairs, w, set[w]);
        }
        size_t w = 0;
        while (w < words && !shrunk[w])
            w++;
        if (missing || w == words)
            return !missing;
        const int car = placements->car_of[w * WORD_BITS + __builtin_ctzll(shrunk[w])];
        shrunk[w] &= shrunk[w] - 1;
        find_unsupported(pairs, set, placements->ranges[car], unwanted);
    }
}

/* Adds the pairs that a step between neighbouring placements makes. True if any is new. */
PER_PROCESSOR static bool step(Pairs *reached, const Pairs *allowed, size_t from, size_t to)
{
    const size_t words = reached->words;
    uint64_t *row = row_of(reached, to);
    uint64_t others[MAX_PLACEMENT_WORDS], unwanted[MAX_PLACEMENT_WORDS];
    uint64_t may_gain = !bits_has(row, to);
    for (size_t w = 0; w < words; w++) {
        others[w] = pairs_with(reached, from)[w];
        unwanted[w] = ~pairs_with(allowed, to)[w];
        may_gain |= others[w] & ~unwanted[w] & ~row[w];
    }
    bits_remove(unwanted, from);
    if (!may_gain || !narrow(reached, others, unwanted))
        return false;
    bits_remove(others, from);
    bits_add(others, to);
    size_t gained = 0;
    for (size_t w = 0; w < words; w++) {
        FOR_EACH_BIT (low, others[w] & ~row[w]) {
            bits_add(row_of(reached, w * WORD_BITS + low), to);
            gained++;
        }
        row[w] |= others[w];
    }
    reached->effort->work += gained / 8;
    return gained > 0;
}

/* Drives the car up its whole range and back down. True if that made a new pair. */
static bool drive(Pairs *reached, const Pairs *allowed, Range range)
{
    const size_t first = range.first_bit, last = first + range.count - 1;
    bool grew = false;
    for (size_t at = first; at < last; at++)
        grew |= step(reached, allowed, at, at + 1);
    for (size_t at = last; at > first; at--)
        grew |= step(reached, allowed, at, at - 1);
    return grew;
}

bool pairs_keep_reachable(Pairs *pairs)
{
    const Placements *placements = pairs->placements;
    const Lot *lot = placements->lot;
    Pairs reached = *pairs;
    if (!take_rows(&reached, &pairs->arena))
        return false;
    for (int car = 0; car < lot->car_count; car++)
        placements_encode(placements, &lot->start,
                          row_of(&reached, placement_of(placements, car, lot->start.of[car])));
    for (int car = 0, idle = 0; idle < lot->car_count; car = (car + 1) % lot->car_count) {
        const Range range = placements->ranges[car];
        idle = drive(&reached, pairs, range) ? 0 : idle + 1;
        if (!effort_spend(pairs->effort, range.count * (2 + pairs->words / 8)))
            return false;
    }
    arena_release(&pairs->arena, pairs->rows);
    pairs->rows = reached.rows;
    return true;
}
