/* Turns a state with no way down into a box that is higher, and as wide as can be. */
#pragma once

#include "puzzles/lot/best/boxes.h"
#include "search/random.h"

typedef struct {
    const Pairs *pairs;
    Boxes boxes;
    /* How often each fence has been needed lately: fence 2 * car is below it, the next above. */
    uint32_t uses[2 * LOT_MAX_CARS];
} Learner;

/* Forgets all, and starts again from one box of height 1: the states short of the goal. */
bool learner_reset(Learner *learner, Random *random);

/* Every step from the state stays in one of the boxes nearby. False if memory ran out. */
bool learner_raise(Learner *learner, const Cube *state, const Nearby *nearby);
