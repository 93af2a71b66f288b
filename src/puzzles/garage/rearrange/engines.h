/* The engines that prove a rearrangement along lanes shortest. docs/garage-search.md says why their
 * bounds hold. */
#pragma once

#include "puzzles/garage/answer.h"
#include "search/portfolio.h"

/* Depth-first, with distances and pattern databases. Not for cars that drive far. */
extern const Engine deepening_engine;
/* Breadth-first from both ends. It retires before it takes much memory from the other engines. */
extern const Engine meet_engine;
/* The same, for when it is the only engine. */
extern const Engine meet_alone_engine;

int deepening_share(const void *problem);
int meet_share(const void *problem);

#define REARRANGE_ENGINES                                                                          \
    {&deepening_engine, deepening_share},                                                          \
    {                                                                                              \
        &meet_engine, meet_share                                                                   \
    }

/* Ends an engine's `open`: copies its state into `arena`, which is a member of that state. If
 * memory ran out, now or earlier, releases the arena, halts the effort and returns NULL. */
void *engine_keep(const void *state, size_t size, Arena *arena, Effort *effort);
