#include "puzzles/lot/backward/regression.h"

#include "puzzles/lot/cubes/narrow.h"

typedef struct {
    const Pairs *pairs;
    const Departures *allowed;
    const Cube *cube;
    Entry *entries;
    size_t count;
} Listing;

/* Keeps what can stand with the placement. False if some other car is left with nothing. */
SPECIALISED bool make_room(const Pairs *pairs, size_t placement, Cube *others, size_t vectors)
{
    const size_t own = placement / WORD_BITS;
    uint64_t missing = 0;
    for (size_t w = 0; w < vectors * VECTOR_WORDS; w++) {
        others->words[w] &= pairs_with(pairs, placement)[w];
        const uint64_t itself = (uint64_t)(w == own) << placement % WORD_BITS;
        missing |= pairs_cars_missing(pairs, w, others->words[w] | itself);
    }
    pairs->effort->work += vectors;
    return !missing;
}

/* The slides that enter the cube at `to`, from farther and farther back. */
SPECIALISED void list_to(Listing *listing, size_t to, Way way, size_t vectors)
{
    const Placements *placements = listing->pairs->placements;
    const Range range = placements->ranges[placements->car_of[to]];
    const size_t farthest = range.first_bit + (way == WAY_UP ? 0 : range.count - 1);
    Cube others;
    cube_copy(others.vectors, listing->cube->vectors, vectors);
    for (size_t from = to; from != farthest;) {
        from += way == WAY_UP ? -1 : 1;
        if (bits_has(listing->cube->words, from) ||
            !make_room(listing->pairs, from, &others, vectors))
            break;
        if (departures_has(listing->allowed, (Departure){from, way}))
            listing->entries[listing->count++] = (Entry){from, to};
        if (placements->lot->metric == METRIC_STEPS)
            break;
    }
}

SPECIALISED void list(Listing *listing, size_t vectors)
{
    for (size_t w = 0; w < listing->pairs->words; w++) {
        const uint64_t inside = listing->cube->words[w], lowers = listing->pairs->lowers.words[w];
        FOR_EACH_BIT (low, inside & (~inside & lowers) << 1)
            list_to(listing, w * WORD_BITS + low, WAY_UP, vectors);
        FOR_EACH_BIT (low, inside & ~inside >> 1 & lowers)
            list_to(listing, w * WORD_BITS + low, WAY_DOWN, vectors);
    }
}

PER_PROCESSOR static void list_any_size(Listing *listing)
{
    SPECIALISE_FOR_WORDS(listing->pairs->vectors, list, listing);
}

size_t list_entries(const Pairs *pairs, const Departures *allowed, const Cube *cube, Entry *entries)
{
    Listing listing = {pairs, allowed, cube, entries, 0};
    list_any_size(&listing);
    return listing.count;
}

/* The car is pinned to where it sets out, and the others must stand clear of all that it passes. */
SPECIALISED bool regress_sized(const Pairs *pairs, Entry entry, Cube *cube, size_t vectors)
{
    const Range range = pairs->placements->ranges[pairs->placements->car_of[entry.from]];
    const size_t low = entry.from < entry.to ? entry.from : entry.to;
    Cube clear;
    cube_copy(clear.vectors, &pairs->rows[low * vectors], vectors);
    for (size_t at = low + 1; at <= entry.from + entry.to - low; at++)
        for (size_t v = 0; v < vectors; v++)
            clear.vectors[v] &= pairs->rows[at * vectors + v];
    cube->words[range_word(range)] &= ~range_mask(range);
    bits_add(cube->words, entry.from);
    bits_add(clear.words, entry.from);
    return narrow_to(pairs, cube, &clear, NULL, vectors);
}

PER_PROCESSOR static bool regress_any_size(const Pairs *pairs, Entry entry, Cube *cube)
{
    return SPECIALISE_FOR_WORDS(pairs->vectors, regress_sized, pairs, entry, cube);
}

bool regress(const Pairs *pairs, Entry entry, Cube *cube)
{
    return regress_any_size(pairs, entry, cube);
}
