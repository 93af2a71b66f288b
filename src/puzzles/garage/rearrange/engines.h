/* The engines that prove a rearrangement along lanes shortest. docs/garage-search.md says why their
 * bounds hold. */
#pragma once

#include "puzzles/garage/engine.h"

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
