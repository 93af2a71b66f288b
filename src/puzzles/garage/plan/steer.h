/* Steers a few cars within a block, with its region's only empty spot, by a best-first search that
 * knows where those cars and the empty spot are and nothing else. It is the slow but sure way. */
#pragma once

#include "puzzles/garage/plan/draft.h"

enum { STEER_MOST_CARS = 4 };

typedef struct {
    uint32_t spots[STEER_MOST_CARS];
    uint32_t count;
} SpotSet;

typedef struct {
    uint32_t block;
    SpotSet cars, targets;
    uint32_t overlap;  /* how many of the cars are to end in targets */
    uint32_t junction; /* where the empty spot is to end; it starts in the block */
    uint32_t most_positions;
} SteeringJob;

/* Adds the moves. False if there are none, or none was found among so many positions. */
bool steer(Draft *draft, SteeringJob job);

/* How many of the spot's lanes are the block's. */
uint32_t degree_in_block(const Layout *layout, uint32_t block, uint32_t spot);
