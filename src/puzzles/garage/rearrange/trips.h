/* Which cars must go where, if each could take a shortest route as though the garage were empty. */
#pragma once

#include "puzzles/garage/rearrange/estimate.h"

typedef struct {
    uint32_t origin, target;
    bool swerves; /* another car, which cannot give way, blocks its only shortest route */
} Trip;

typedef struct {
    const GarageProblem *problem;
    Trip *list; /* numbered from 1 */
    uint32_t count;
    Estimate distances; /* to the targets, with the trips as its kinds */
    int64_t length;     /* of a plan that does all the trips, at most */
} Trips;

/* Chooses the trips that are shortest in all, and raises the lower bound to that. False at a limit,
 * or if it found none that do the job. */
bool trips_choose(Trips *trips, const GarageProblem *problem, Arena *arena);

/* Marks the trips that must swerve, and raises the lower bound by their detours. */
void trips_find_conflicts(Trips *trips);

static inline int trip_distance(const Trips *trips, uint32_t trip, uint32_t spot)
{
    return estimate_car(&trips->distances, trip, spot);
}
