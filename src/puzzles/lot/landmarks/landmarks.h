/* The landmark engine: raises the lower bound without visiting a state.
 *
 * Every solution makes a departure of each landmark, so it costs at least as much as the fewest
 * departures that hit them all. The engine takes such a set, and either finds a landmark that the
 * set misses or searches for a solution made of the set. docs/large-boards.md has the details. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/cubes/pairs.h"

typedef struct Landmarks Landmarks;

/* The start is not solved, and the pairs are the reachable ones. NULL at a limit. */
Landmarks *landmarks_open(const Pairs *pairs);
/* Takes NULL too. */
void landmarks_close(Landmarks *landmarks);

/* Works for about `work` more units, and adds what it proves to the answer. False once it has no
 * more to add, which may be before the answer is settled. */
bool landmarks_run(Landmarks *landmarks, uint64_t work, LotAnswer *answer);

/* Whether a set that misses no landmark has failed to make a solution of its size. From then on
 * the bound rises slowly, if at all. */
bool landmarks_have_stalled(const Landmarks *landmarks);
