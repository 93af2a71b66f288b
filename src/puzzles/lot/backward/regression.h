/* Regression: the slides that lead into a cube, and the cubes that they lead from. */
#pragma once

#include "puzzles/lot/cubes/departures.h"

/* A slide from one placement to another. */
typedef struct {
    uint16_t from, to;
} Entry;

enum { MAX_ENTRIES = WAYS * MAX_PLACEMENTS };

static inline Departure departure_of(Entry entry)
{
    return (Departure){entry.from, entry.to > entry.from ? WAY_UP : WAY_DOWN};
}

/* Lists the allowed slides from outside the cube to its nearest placement, but for those that are
 * plainly blocked. Returns how many. */
size_t list_entries(const Pairs *pairs, const Departures *allowed, const Cube *cube,
                    Entry *entries);

/* Turns a cube into the states from which the slide leads into it. False if there are none. */
bool regress(const Pairs *pairs, Entry entry, Cube *cube);
