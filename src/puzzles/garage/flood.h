/* A breadth-first search over spots, which its user steers. Starting one takes constant time, so it
 * costs only what it reaches, however large the garage. */
#pragma once

#include "puzzles/garage/roads.h"

typedef struct {
    uint32_t round, from, distance; /* a source comes from itself */
} FloodSpot;

typedef struct {
    FloodSpot *spots;
    uint32_t *queue, count; /* the spots reached, nearest first */
    uint32_t round;
    uint32_t taken, expanded; /* places in the queue, for a user who goes on a spot at a time */
} Flood;

/* Of no use if the arena has failed. */
static inline Flood flood_open(uint32_t spot_count, Arena *arena)
{
    return (Flood){.spots = arena_take_zeroed(arena, spot_count, sizeof(FloodSpot)),
                   .queue = arena_take(arena, spot_count, sizeof(uint32_t))};
}

static inline void flood_start(Flood *flood)
{
    flood->round++;
    flood->taken = flood->expanded = flood->count = 0;
}

static inline bool flood_has(const Flood *flood, uint32_t spot)
{
    return flood->spots[spot].round == flood->round;
}

static inline uint32_t flood_distance(const Flood *flood, uint32_t spot)
{
    return flood_has(flood, spot) ? flood->spots[spot].distance : ROADS_UNREACHED;
}

/* Does nothing if the spot has been reached. A source is added from itself. */
static inline void flood_add(Flood *flood, uint32_t spot, uint32_t from)
{
    if (flood_has(flood, spot))
        return;
    const uint32_t distance = from == spot ? 0 : flood->spots[from].distance + 1;
    flood->spots[spot] = (FloodSpot){flood->round, from, distance};
    flood->queue[flood->count++] = spot;
}

static inline void flood_start_at(Flood *flood, uint32_t source)
{
    flood_start(flood);
    flood_add(flood, source, source);
}

/* Keeps the flood out of a spot. */
static inline void flood_block(Flood *flood, uint32_t spot)
{
    flood->spots[spot] = (FloodSpot){flood->round, NO_SPOT, ROADS_UNREACHED};
}

/* Adds all the spot's neighbours. Returns the work that took. */
static inline uint32_t flood_expand(Flood *flood, const Roads *roads, uint32_t spot)
{
    FOR_EACH_NEIGHBOUR (next, roads, spot)
        flood_add(flood, next, spot);
    return 1 + roads_degree(roads, spot) / 8;
}
