/* Finds some way to the goal, however long: always downhill, and where there is no way down,
 * raising the ground until there is. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/best/learn.h"
#include "search/random.h"

enum { DESCENT_MAX_SLIDES = 4096 };

typedef struct {
    Learner learner;
    Random random;
    size_t patience; /* how many boxes it may learn before it forgets them */
    uint64_t state[MAX_PLACEMENT_WORDS];
    Slide slides[DESCENT_MAX_SLIDES]; /* from the start to the state */
    size_t count;
} Descent;

/* The start is not solved. Close it whether or not this succeeds. */
bool descent_open(Descent *descent, const Pairs *pairs, Effort *effort);
void descent_close(Descent *descent);

/* Makes one slide or learns one box. True once the slides solve the lot. */
bool descent_advance(Descent *descent);

/* Goes back to the start, keeping what it has learned, and from there through these slides. */
void descent_restart(Descent *descent, Plan opening);
