/* Ways to finish a draft that never search far and always succeed, if the job can be done and is
 * not one that feasible.h leaves open. Each is false if it fails, the effort halts or the draft
 * pauses; after a pause, calling it again goes on from there. */
#pragma once

#include "puzzles/garage/plan/draft.h"

/* Puts the empty spots in place, and then exchanges only the cars that are wrong. Its plan grows
 * with their number, so it is the one for a small change. `goal` names all its empty spots. */
bool finish_by_exchanges(Draft *draft, const uint32_t *goal);

/* Fills the spots from the outside in, with no regard for the cars that are still to come. That
 * takes a half or a third of the moves when most of them are wrong. Spots that take any car get
 * one of `other_kind`, if that is not 0. */
bool finish_by_filling(Draft *draft, const uint32_t *goal, uint32_t other_kind);

/* Takes each wanted car to the nearest exit that it can reach. */
/* Each attempt chooses differently among cars of one kind. */
bool finish_by_fetching(Draft *draft, uint32_t attempt);
