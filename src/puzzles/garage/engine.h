/* What every engine of the garage does alike, as it opens, runs and closes. */
#pragma once

#include "puzzles/garage/answer.h"
#include "search/portfolio.h"

enum { SMALL_GARAGE = 20 }; /* spots; here a proof is likely, whatever the cars must do */

/* Ends an engine's `open`: copies its state into `arena`, which is a member of that state. If
 * memory ran out, now or earlier, releases the arena, halts the effort and returns NULL. */
void *engine_keep(const void *state, size_t size, Arena *arena, Effort *effort);

/* An engine's `run`: advances until the turn is over or the answer is settled. False as soon as
 * `advance` is, to retire. */
static inline bool engine_run(const GarageProblem *problem, uint64_t work, bool (*advance)(void *),
                              void *state)
{
    const uint64_t end = problem->effort->work + work;
    while (problem->effort->work < end && garage_is_open(problem))
        if (!advance(state))
            return false;
    return true;
}

/* Ends an engine's `close`. The arena is passed as a copy, since it holds the engine's state. */
static inline void engine_release(Arena arena)
{
    arena_release_all(&arena);
}
