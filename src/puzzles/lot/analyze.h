/* Describes all the states that are connected to a lot's start. */
#pragma once

#include "puzzles/lot/answer.h"

typedef struct {
    Outcome outcome; /* at a limit, only `start` and `reachable` hold, the latter as a minimum */
    LotAnswer start; /* the lot itself, which may be settled though the count is not */
    size_t reachable;
    double solutions;  /* the shortest ones, each order of moves counted; approximate past 2^53 */
    size_t *distances; /* how many states lie 0, 1, 2, ... from solved; none if unsolvable */
    size_t distance_count;
    Positions hardest; /* a state that lies `distance_count - 1` from solved */
} Analysis;

Analysis lot_analyze(const Lot *lot, Effort *effort, Arena *arena);
