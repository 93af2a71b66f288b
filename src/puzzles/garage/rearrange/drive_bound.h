/* A lower bound for cars that drive, where distance counts for little and being in the way for
 * much. */
#pragma once

#include "puzzles/garage/answer.h"
#include "puzzles/garage/rearrange/area.h"

typedef struct {
    const GarageProblem *problem;
    uint32_t *car_counts; /* by kind */
    uint64_t work;

    /* Tables for one call. */
    const uint32_t *final;
    uint32_t *targets; /* by kind: the one spot where its one car must end, or ROADS_UNREACHED */
    Area area;
    uint32_t *costs;              /* by spot: what is left of the cost of its car's extra moves */
    int32_t *needs;               /* by kind; all zero between uses */
    uint32_t *wrong, wrong_count; /* the spots that are not as the goal asks */
    /* Those whose cars have a target, and are not yet sent home. */
    uint32_t *misplaced, misplaced_count;
    uint32_t *landmark, *parents;
    bool *is_in_landmark;
} DriveBound;

/* Of no use if the arena has failed. */
DriveBound drive_bound_open(const GarageProblem *problem, Arena *arena);

/* No plan from this arrangement is shorter. Stops once that passes `enough`, or at a limit. It is 0
 * only for a goal. */
int drive_bound(DriveBound *bound, const uint32_t *kinds, int enough);
