/* Steers a few cars within a block, with its region's only empty spot, by a best-first search that
 * knows where those cars and the empty spot are and nothing else. It is the slow but sure way. */
#pragma once

#include "puzzles/garage/plan/draft.h"

enum { STEER_MOST_CARS = 4 };

typedef struct {
    uint32_t spots[STEER_MOST_CARS];
    uint32_t count;
} SpotSet;

/* Adds moves after which just `overlap` of the cars now in `cars` stand in `targets`, and
 * `junction` is empty. The empty spot starts in the block. False if there are no such moves. */
bool steer(Draft *draft, uint32_t block, SpotSet cars, SpotSet targets, uint32_t overlap,
           uint32_t junction);

/* How many of the spot's lanes are the block's. */
uint32_t degree_in_block(const Layout *layout, uint32_t block, uint32_t spot);
