/* The best-effort engine: finds some solution fast and keeps shortening it, or proves that there
 * is none. It proves no lower bound. docs/best-effort.md explains the method. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/cubes/pairs.h"

typedef struct Best Best;

/* The start is not solved. The pairs may shrink between runs. NULL if memory ran out. */
Best *best_open(const Pairs *pairs, Effort *effort);
/* Takes NULL too. */
void best_close(Best *best);

/* Searches for about `work` more units or until the answer is settled, and adds what it finds. */
void best_run(Best *best, uint64_t work, LotAnswer *answer);
