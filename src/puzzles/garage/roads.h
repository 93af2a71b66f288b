/* A garage's lanes as a graph of spots. */
#pragma once

#include "search/arena.h"

#include <stdint.h>

#define NO_SPOT UINT32_MAX
#define ROADS_UNREACHED UINT32_MAX /* as a distance */

typedef struct {
    uint32_t ends[2];
} Lane;

typedef struct {
    uint32_t spot_count, lane_count;
    /* If not 0, the spots form rows of this width, and the lanes are exactly those between
     * side-by-side spots, leaving out spots that have no lanes at all. */
    uint32_t width;
    uint32_t *starts;     /* where each spot's neighbours begin, and last where they all end */
    uint32_t *neighbours; /* of each spot in ascending order, without repeats or the spot itself */
} Roads;

/* Runs the statement with `neighbour` set to each spot that a lane joins to `spot`. */
#define FOR_EACH_NEIGHBOUR(neighbour, roads, spot)                                                 \
    for (uint32_t neighbour##_at = (roads)->starts[spot],                                          \
                  neighbour##_end = (roads)->starts[(spot) + 1], (neighbour) = 0;                  \
         neighbour##_at < neighbour##_end &&                                                       \
         ((neighbour) = (roads)->neighbours[neighbour##_at], true);                                \
         neighbour##_at++)

/* The lanes may come in any order, and repeats do no harm. False if memory ran out. */
bool roads_build(Roads *roads, uint32_t spot_count, const Lane *lanes, size_t lane_count,
                 Arena *arena);

/* Writes the lanes between side-by-side spots, at most two a spot, and returns how many. */
size_t grid_lanes(uint32_t spot_count, uint32_t width, Lane *lanes);

static inline uint32_t roads_degree(const Roads *roads, uint32_t spot)
{
    return roads->starts[spot + 1] - roads->starts[spot];
}

/* The highest degree of any spot. */
uint32_t roads_most_lanes(const Roads *roads);

bool roads_join(const Roads *roads, uint32_t one, uint32_t other);

/* Spreads from the first `count` spots of `reached`, whose `distances` are 0, to those that are
 * still ROADS_UNREACHED. Appends them to `reached`, nearest first, and returns the new count. */
size_t roads_spread(const Roads *roads, uint32_t *reached, size_t count, uint32_t *distances);

/* Sets every spot's distance from the nearest source. Lists in `reached` the spots that have one,
 * nearest first, and returns how many. */
size_t roads_measure(const Roads *roads, const bool *is_source, uint32_t *reached,
                     uint32_t *distances);
