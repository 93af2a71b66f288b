/* Blocks of memory with one owner, charged to a budget and released together.
 *
 * Small blocks come from malloc, so a worker reuses them from request to request. Large ones are
 * mapped, so they grow without a copy and go back to the system when released.
 * Start with `Arena arena = {.budget = budget}`. One thread uses an arena at a time. */
#pragma once

#include "search/budget.h"

enum { ARENA_ALIGNMENT = 64 };

typedef struct {
    Budget *budget;
    struct ArenaBlock *blocks;
    bool failed; /* some request was refused, so a run of them needs only one test */
} Arena;

/* Each returns NULL when the budget or the system refuses. */
void *arena_take(Arena *arena, size_t count, size_t size);
void *arena_take_zeroed(Arena *arena, size_t count, size_t size);
/* Like realloc: `items` may be NULL, and is left as it was on failure. */
void *arena_resize(Arena *arena, void *items, size_t count, size_t size);

/* Resizes the array that `pointer` names, in place. False, and no change, on failure. */
#define ARENA_RESIZE(arena, pointer, count)                                                        \
    __extension__({                                                                                \
        void *resized = arena_resize(arena, pointer, count, sizeof *(pointer));                    \
        (pointer) = resized ? resized : (pointer);                                                 \
        resized != NULL;                                                                           \
    })

void arena_release(Arena *arena, void *items);
/* Leaves the arena empty and ready for use. It may also lie in one of its own blocks, and then goes
 * with them. */
void arena_release_all(Arena *arena);
