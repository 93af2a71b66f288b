/* What the engines of a lot share. This is the `problem` that each is opened with. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/cubes/pairs.h"
#include "puzzles/lot/strategy.h"

/* The start is not solved. */
typedef struct {
    const Lot *lot;
    const Placements *placements;
    const Pairs *pairs; /* the reachable ones; NULL during the forward engine's head start */
    Effort *effort;
    LotAnswer *answer;
    const Strategy *strategy;

    /* What the engines report of their progress, from which their shares are worked out. */
    int forward_depth;
    bool landmarks_have_stalled;
    uint64_t work_without_plan;
} LotProblem;

static inline bool problem_is_open(const LotProblem *problem)
{
    return bounds_are_open(&problem->answer->bounds, problem->effort);
}
