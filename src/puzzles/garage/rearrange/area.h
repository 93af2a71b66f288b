/* A connected set of open spots, and the spots on its border. Where the open spots are the empty
 * ones, any car on the border can drive to any of them. */
#pragma once

#include "puzzles/garage/roads.h"

typedef struct {
    const Roads *roads;
    uint32_t *spots, count;
    uint32_t *border, border_count;
    uint64_t *stamps, stamp; /* the last area that met each spot */
    uint64_t work;           /* done so far, for the caller to charge */
} Area;

/* Of no use if the arena has failed. */
Area area_open(const Roads *roads, Arena *arena);

/* Spreads from `first`, which counts as open, over the spots where `marks` is zero. */
void area_spread(Area *area, const uint32_t *marks, uint32_t first);

/* Whether an area has met the spot since `stamp` was the current one. */
static inline bool area_has_met(const Area *area, uint32_t spot, uint64_t stamp)
{
    return area->stamps[spot] > stamp;
}

static inline uint64_t area_take_work(Area *area)
{
    const uint64_t work = area->work;
    area->work = 0;
    return work;
}
