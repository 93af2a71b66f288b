/* The backward engine: finds landmarks to guide it, and then searches from the goal over cubes.
 * docs/large-boards.md explains the method, and proves each bound and pruning rule. */
#pragma once

#include "puzzles/lot/problem.h"

extern const Engine backward_engine;

/* The same search with no estimates, which is the quickest to run out of cubes. */
extern const Engine blind_engine;

/* A search of about `work` units that needs no guides, and any table of pairs. */
void backward_glance(const Pairs *pairs, uint64_t work, LotAnswer *answer);
