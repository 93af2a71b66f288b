/* The backward engine: the search of search.h, after finding landmarks of the whole lot for its
 * estimates. */
#pragma once

#include "puzzles/lot/backward/search.h"
#include "puzzles/lot/problem.h"

extern const Engine backward_engine;

/* The same outside a lot's portfolio. */
typedef struct Backward Backward;

/* The task allows every departure. NULL at a limit. */
Backward *backward_open(const SearchTask *task);
void backward_close(void *state);
/* Works for about `work` more units, and adds what it proves to the answer. */
SearchResult backward_run(Backward *backward, uint64_t work, LotAnswer *answer);
/* No plan that the search has yet to find costs less. */
int backward_bound(const Backward *backward);

/* A search of about `work` units that needs no landmarks, and works with any table of pairs. */
void backward_run_briefly(const Pairs *pairs, uint64_t work, LotAnswer *answer);
