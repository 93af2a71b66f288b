/* Finds some way to the goal, however long: always downhill, and where there is no way down,
 * raising the ground until there is. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/best/learn.h"

enum { DESCENT_MAX_SLIDES = 2048 };

typedef struct {
    Learner learner;
    Random random;

    size_t most_boxes;  /* how many boxes it may learn before it forgets them */
    size_t most_slides; /* how many slides it may make before it goes back to the start */
    Cube state;
    Slide slides[DESCENT_MAX_SLIDES]; /* from the start to the state */
    size_t count;
} Descent;

/* The start is not solved. Close it whether or not this succeeds. */
bool descent_open(Descent *descent, const Pairs *pairs);
void descent_close(Descent *descent);

/* Makes one slide or learns one box. True once the slides solve the lot. */
bool descent_advance(Descent *descent);

/* Sets out for another solution, unlike the last. False if memory ran out. */
bool descent_start_over(Descent *descent);
