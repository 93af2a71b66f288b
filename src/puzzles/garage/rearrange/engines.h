/* The engines that prove a rearrangement along lanes shortest. docs/garage-search.md says why their
 * bounds hold. */
#pragma once

#include "puzzles/garage/answer.h"
#include "search/portfolio.h"

/* Takes every car straight home, if there is room. Not for cars that drive far. */
extern const Engine direct_engine;
/* Depth-first, with distances and pattern databases. Not for cars that drive far. */
extern const Engine deepening_engine;
/* A zone around a few misplaced cars. Not for "*", or for cars that drive far. */
extern const Engine local_engine;
/* Depth-first, with landmarks. Only for cars that drive. */
extern const Engine driving_engine;
/* Breadth-first from both ends. It retires before it takes much memory from the other engines. */
extern const Engine meet_engine;
/* The same, for when it is the only engine. */
extern const Engine meet_alone_engine;

int direct_share(const void *context);
int deepening_share(const void *context);
int local_share(const void *context);
int driving_share(const void *context);
int meet_share(const void *context);

// clang-format off
#define REARRANGE_ENGINES                                                                          \
    {&direct_engine, direct_share},                                                                \
    {&deepening_engine, deepening_share},                                                          \
    {&local_engine, local_share},                                                                  \
    {&driving_engine, driving_share},                                                              \
    {&meet_engine, meet_share}
// clang-format on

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
