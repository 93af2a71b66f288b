/* The lot's rules and a breadth-first search, as plain as can be and sharing nothing with src/. */
#pragma once

#include "puzzles/lot/answer.h"

enum { NAIVE_UNSOLVABLE = -1, NAIVE_GAVE_UP = -2 };

bool naive_is_legal(const Lot *lot, const Positions *positions, Slide slide);

/* Whether one move, in the lot's metric, leads from one state to the other. */
bool naive_are_neighbours(const Lot *lot, const Positions *one, const Positions *other);

/* Whether every slide is legal and the target ends at the goal. */
bool naive_replays(const Lot *lot, Plan plan);

/* The optimum in the lot's metric, or one of the values above. */
int naive_optimum(const Lot *lot, size_t max_states);

/* Every state connected to the start, for the caller to free; NULL if there are too many. */
Positions *naive_reachable(const Lot *lot, size_t max_states, size_t *count);
