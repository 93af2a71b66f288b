/* Proves that a lot has many states without visiting them, so that a census which cannot finish
 * ends early. If parts of a lot cannot disturb each other, then every combination of their states
 * is reachable, and the counts multiply.
 *
 * Both functions give at least how many states within `stops` are connected to `state`. */
#pragma once

#include "puzzles/lot/placements.h"
#include "search/effort.h"

/* Each car is a part. Quick, and strong on roomy lots. */
size_t estimate_by_cars(const Placements *placements, const uint64_t *stops, const uint64_t *state,
                        Effort *effort);

/* Each half of the grid is a part, and is walked until it has about `most` states. */
size_t estimate_by_halves(const Placements *placements, const uint64_t *stops,
                          const uint64_t *state, size_t most, Effort *effort);
