/* Ranks every legal move by how far it leaves the lot from solved. */
#pragma once

#include "puzzles/lot/answer.h"

enum { HINT_UNPROVEN = -1 };

typedef struct {
    Slide slide;
    int moves_left; /* in the lot's metric; HINT_UNPROVEN at a limit or on an unsolvable lot */
} Hint;

typedef struct {
    Outcome outcome; /* solved only if every hint is proven */
    LotAnswer start; /* the lot itself, which may be solved though some hints are not */
    Hint *hints;     /* best first, the unproven last */
    size_t count;
} Hints;

Hints lot_hints(const Lot *lot, Effort *effort, Arena *arena);
