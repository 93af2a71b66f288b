#include "puzzles/garage/state_map.h"

#include <string.h>

enum { CACHED_BYTES = 2 << 20, WORK_PER_CACHE_MISS = 8 };

uint32_t state_map_find(const StateMap *map, const uint64_t *state)
{
    const Bfs *states = &map->states;
    effort_spend(states->effort, 2 + states->words / 2 +
                                     (state_map_bytes(map) > CACHED_BYTES) * WORK_PER_CACHE_MISS);
    return states->count > 0 ? bfs_find(states, state) : BFS_NONE;
}

uint32_t state_map_add(StateMap *map, const uint64_t *state)
{
    Bfs *states = &map->states;
    const size_t index = states->count;
    if (!bfs_reserve(states, 1))
        return BFS_NONE;
    if (map->value_capacity < states->capacity) {
        void *values = arena_resize(&states->arena, map->values, states->capacity, map->value_size);
        if (!values) {
            effort_halt(states->effort, HALT_MEMORY);
            return BFS_NONE;
        }
        map->values = values;
        map->value_capacity = states->capacity;
    }
    memcpy(bfs_state(states, index), state, states->words * sizeof *state);
    states->parents[index] = BFS_NONE;
    return bfs_admit(states, 1) ? index : BFS_NONE;
}
