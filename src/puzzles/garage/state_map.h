/* A map from states of a fixed size to values, with the breadth-first core as its hash table. */
#pragma once

#include "search/bfs.h"

typedef struct {
    Bfs states; /* in the order they were added; their parents are the caller's to set */
    void *values;
    size_t value_size, value_capacity;
} StateMap;

static inline StateMap state_map_open(size_t words, size_t value_size, Effort *effort)
{
    return (StateMap){.states = bfs_open(words, effort), .value_size = value_size};
}

static inline void state_map_close(StateMap *map)
{
    bfs_close(&map->states);
}

/* The state's index, or BFS_NONE. */
uint32_t state_map_find(const StateMap *map, const uint64_t *state);
/* Adds a new state, and returns its index, or BFS_NONE at a limit. May move the values. */
uint32_t state_map_add(StateMap *map, const uint64_t *state);

/* What it holds, though it may have reserved as much again. */
static inline size_t state_map_bytes(const StateMap *map)
{
    enum { OVERHEAD = 16 };
    return map->states.count * (map->states.words * sizeof(uint64_t) + map->value_size + OVERHEAD);
}
