/* What the engines that find plans share: a draft, and the way from a draft to an offered plan. */
#pragma once

#include "puzzles/garage/plan/draft.h"
#include "puzzles/garage/plan/feasible.h"

typedef struct {
    const GarageProblem *problem;
    Arena arena;
    Layout layout;
    Draft draft;
    uint32_t *now, *goal;
} Planner;

typedef enum { BY_EXCHANGES, BY_FILLING, BY_FETCHING } Construction;

/* `size` is that of the engine's state, which begins with a Planner and is otherwise zeroed. NULL,
 * with the effort halted, if memory ran out. */
void *planner_open(const GarageProblem *problem, size_t size);
void planner_close(void *planner);

/* Decides the job from `initial`, and sets `goal` if it is a feasible rearrangement. */
Feasibility planner_decide(Planner *planner);

/* Finishes a plan that begins with the steps of `opening`, and offers it. False if it would take
 * more than about `work`, so that more might help. */
bool planner_finish(Planner *planner, GaragePlan opening, Construction construction, uint64_t work);
