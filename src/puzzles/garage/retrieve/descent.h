/* A lower bound on what the rest of a route costs, steps and holes' journeys together.
 *
 * A step is a "record" if it takes the car to a lower level than it has been on before. Every level
 * needs one, and the holes that the car has left behind all lie above it, so they have some way to
 * come. The bound is a shortest path that charges only for that. */
#pragma once

#include "puzzles/garage/retrieve/journeys.h"

typedef struct {
    const Floor *floor;
    Distance *after_run;    /* by arc: it and the step before it were records */
    Distance *after_record; /* by spot: the step there was a record */
    Distance *after_other;  /* by the lowest level so far, and then by spot */
} Descent;

/* For cars that start at level `highest` or lower. False at a limit. */
bool descent_build(Descent *descent, Floor *floor, Distance highest);

/* `run` counts the records that the route ends in, and `lowest` is its lowest level. */
static inline Distance descent_bound(const Descent *descent, Arc arc, int run, Distance lowest)
{
    const Floor *floor = descent->floor;
    const uint32_t spot = floor->roads->neighbours[arc];
    if (run >= 2 || floor->hole_count == 1)
        return descent->after_run[arc];
    return run == 1 ? descent->after_record[spot]
                    : descent->after_other[lowest * floor->roads->spot_count + spot];
}
