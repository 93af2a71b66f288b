/* Ranks every legal move by how far it leaves the garage from done. */
#pragma once

#include "puzzles/garage/solve.h"

enum { GARAGE_MAX_HINTS = 2000, GARAGE_HINT_UNPROVEN = -1 };

typedef struct {
    GarageMove move;
    int moves_left; /* GARAGE_HINT_UNPROVEN at a limit or in an unsolvable garage */
} GarageHint;

typedef struct {
    Outcome outcome;    /* solved only if every hint is proven */
    GarageAnswer start; /* the garage itself, which may be solved though some hints are not */
    GarageHint *hints;  /* best first; then the unproven, led by the best plan's first move */
    size_t count;
} GarageHints;

/* False, with nothing searched, if there are more than GARAGE_MAX_HINTS legal moves. */
bool garage_hints(const Garage *garage, GarageHints *hints, Effort *effort, Arena *arena);
