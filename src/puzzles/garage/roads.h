/* A garage's lanes as a graph of spots. */
#pragma once

#include "puzzles/garage/garage.h"

#define ROADS_UNREACHED UINT32_MAX

typedef struct {
    uint32_t spot_count;
    uint32_t *starts;     /* where each spot's neighbours begin, and last where they all end */
    uint32_t *neighbours; /* of each spot in ascending order, without repeats or the spot itself */
} Roads;

/* False if memory ran out. */
bool roads_build(Roads *roads, const Garage *garage, Arena *arena);

bool roads_join(const Roads *roads, uint32_t one, uint32_t other);

/* Spreads from the first `count` spots of `reached`, whose `distances` are 0, to those that are
 * still ROADS_UNREACHED. Appends them to `reached`, nearest first, and returns the new count. */
size_t roads_spread(const Roads *roads, uint32_t *reached, size_t count, uint32_t *distances);
