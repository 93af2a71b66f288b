/* The forward engine: breadth-first from the start. Unbeatable while the states are few. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/forward/walk.h"

/* The start is not solved. Close the walk whether or not this succeeds. */
bool forward_open(Walk *walk, const Placements *placements, Effort *effort);

/* Searches for about `work` more units, and adds what it proves to the answer. */
void forward_run(Walk *walk, uint64_t work, LotAnswer *answer);
