/* The backward engine: finds landmarks to guide it, and then searches from the goal over cubes.
 * docs/large-boards.md explains the method, and proves each bound and pruning rule. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/cubes/pairs.h"

typedef struct Backward Backward;

/* The start is not solved, and the pairs are the reachable ones. NULL at a limit. */
Backward *backward_open(const Pairs *pairs);
/* Takes NULL too. */
void backward_close(Backward *backward);

/* Works for about `work` more units, and adds what it proves to the answer. */
void backward_run(Backward *backward, uint64_t work, LotAnswer *answer);

/* A search of about `work` units that needs no guides, and any table of pairs. */
void backward_glance(const Pairs *pairs, uint64_t work, LotAnswer *answer);
