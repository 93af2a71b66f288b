/* How many moves a car must make, at least, to stand as an arrangement wants. */
#pragma once

#include "puzzles/garage/garage.h"
#include "search/effort.h"

typedef struct {
    const uint32_t *wanted; /* the kind in each spot */
    uint32_t spot_count;
    uint32_t **distances; /* by kind, to the nearest spot that wants it; NULL where not measured */
} Estimate;

/* Without `roads`, every spot is one move from every other. False at a limit. */
bool estimate_build(Estimate *estimate, const Garage *garage, const uint32_t *wanted,
                    const Roads *roads, Effort *effort, Arena *arena);

static inline uint32_t estimate_car(const Estimate *estimate, uint32_t kind, uint32_t spot)
{
    const uint32_t *distances = estimate->distances[kind];
    return distances ? distances[spot] : kind != GARAGE_EMPTY && estimate->wanted[spot] != kind;
}
