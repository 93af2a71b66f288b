/* Exchanges of two or three cars that leave all the others, and the empty spots, where they were.
 *
 * Each brings its cars to a place where they can be exchanged, however much that disturbs, and then
 * plays those moves backwards. On failure there are no new moves. */
#pragma once

#include "puzzles/garage/plan/draft.h"

/* Takes two or more empty spots. Succeeds if the cars are of one class, unless on a lone ring. */
bool swap_cars(Draft *draft, uint32_t one, uint32_t other);

/* Like `draft_advance`, but swaps the car with those that block it, and gives up once the draft has
 * `most_moves`. It keeps the moves that it made. */
bool advance_by_swaps(Draft *draft, uint32_t car, uint32_t distance, size_t most_moves);

/* Takes the region's only empty spot. Each car goes where the next one stands, and the last where
 * the first does. The cars are of the block's class, and the block is bipartite or general. */
bool cycle_cars(Draft *draft, uint32_t block, const uint32_t cars[3]);
