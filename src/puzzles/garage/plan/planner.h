/* What the engines that find plans share: a draft, and the way from a draft to an offered plan. */
#pragma once

#include "puzzles/garage/plan/construct.h"
#include "puzzles/garage/plan/feasible.h"
#include "puzzles/garage/rules.h"

typedef struct {
    const GarageProblem *problem;
    Arena arena;
    Layout layout;
    Draft draft;
    GarageState state;
    uint32_t *now, *goal;
    uint32_t attempt; /* at fetching, from 0 */
    Parking parking;
} Planner;

typedef enum { BY_EXCHANGES, BY_FILLING, BY_PARKING, BY_STACKS, BY_FETCHING } Construction;

/* `size` is that of the engine's state, which begins with a Planner and is otherwise zeroed. NULL,
 * with the effort halted, if memory ran out. */
void *planner_open(const GarageProblem *problem, size_t size);
void planner_close(void *planner);

/* Decides the job from `initial`, and sets `goal` if it is a feasible rearrangement. */
Feasibility planner_decide(Planner *planner);

/* Starts the draft with the moves of `opening`. False if no way to finish it is known. */
bool planner_begin(Planner *planner, GaragePlan opening);

/* Works on the draft for about `work`, and offers the plan if it gets finished. True if it paused,
 * and can go on. */
bool planner_construct(Planner *planner, Construction construction, uint64_t work);
