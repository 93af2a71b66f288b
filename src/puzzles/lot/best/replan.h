/* Gives a few cars the cheapest slides that fit around the other cars' slides, by A*. */
#pragma once

#include "puzzles/lot/best/timetable.h"
#include "search/random.h"

typedef struct Replanner Replanner;

/* Serves plans of up to `max_slides`. NULL if memory ran out. */
Replanner *replanner_take(const Lot *lot, size_t max_slides, Effort *effort, Arena *arena);

/* Changes the plan, which has room for `max_slides`, into one that costs no more. Ties fall at
 * random. False, and no change, if the search grows too large. */
bool replan(Replanner *replanner, Plan *plan, const FreeCars *free, Random *random);
