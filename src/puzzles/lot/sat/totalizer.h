/* Counts how many of some literals are true, by a tree of unary sums. Each node is only worked out
 * as far as it is asked for. */
#pragma once

#include "puzzles/lot/sat/cdcl.h"
#include "search/arena.h"

typedef struct Totalizer {
    struct Totalizer *halves; /* two of them, unless it counts one literal */
    int size, known;
    Literal *more_than; /* item i is true if more than i are; `known` of them exist so far */
} Totalizer;

/* Takes at least one literal. The arena owns the result, which is NULL if memory ran out. */
Totalizer *totalizer_open(Literals counted, Arena *arena);

/* A literal that is true if at least `count` of them are. */
Literal totalizer_at_least(Totalizer *totalizer, int count, Cdcl *cdcl);
