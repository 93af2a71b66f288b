#include "puzzles/garage/engine.h"

#include <string.h>

void *engine_keep(const void *state, size_t size, Arena *arena, Effort *effort)
{
    void *kept = arena_take(arena, 1, size);
    if (!arena->failed)
        return memcpy(kept, state, size);
    arena_release_all(arena);
    effort_halt(effort, HALT_MEMORY);
    return NULL;
}
