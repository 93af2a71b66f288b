#include "puzzles/garage/rearrange/engines.h"

#include "puzzles/garage/rearrange/estimate.h"

#include <string.h>

enum { LOCAL_MIN_SPOTS = 21, DIRECT_MIN_EMPTY = 4, MEET_MAX_SPOTS = 1024 };

int direct_share(const void *context)
{
    const GarageProblem *problem = context;
    return garage_drives_far(problem) || problem->empty_count < DIRECT_MIN_EMPTY ? 0 : 20;
}

int deepening_share(const void *problem)
{
    return garage_drives_far(problem) ? 0 : 40;
}

int local_share(const void *context)
{
    const GarageProblem *problem = context;
    return garage_drives_far(problem) || problem->has_any ||
                   problem->garage->spot_count < LOCAL_MIN_SPOTS
               ? 0
               : 40;
}

int driving_share(const void *problem)
{
    return garage_drives_far(problem) ? 40 : 0;
}

int meet_share(const void *context)
{
    const GarageProblem *problem = context;
    if (problem->garage->spot_count > MEET_MAX_SPOTS)
        return 0;
    return garage_drives_far(problem) ? 40 : 4;
}

void *engine_keep(const void *state, size_t size, Arena *arena, Effort *effort)
{
    void *kept = arena_take(arena, 1, size);
    if (!arena->failed)
        return memcpy(kept, state, size);
    arena_release_all(arena);
    effort_halt(effort, HALT_MEMORY);
    return NULL;
}
