/* A spot's level is the number of lanes between it and the nearest exit. */
#pragma once

#include "puzzles/garage/garage.h"

/* Sets each spot's level, or ROADS_UNREACHED. Lists the spots that have one in `by_level`, lowest
 * first, and returns how many there are. */
static inline uint32_t measure_levels(const Garage *garage, uint32_t *levels, uint32_t *by_level)
{
    size_t count = 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        levels[spot] = garage->is_exit[spot] ? 0 : ROADS_UNREACHED;
        if (garage->is_exit[spot])
            by_level[count++] = spot;
    }
    return roads_spread(garage->roads, by_level, count, levels);
}
