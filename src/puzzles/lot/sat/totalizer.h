/* Adds up numbers in a formula, by a tree of sums. A number is in unary: one literal for each "at
 * least so much". Only the literals that are asked for are made. */
#pragma once

#include "puzzles/lot/sat/cdcl.h"
#include "search/arena.h"

typedef struct Totalizer {
    struct Totalizer *parts[2]; /* which it adds up, if any */
    int size;                   /* the most that it can be */
    Literal more_than[];        /* item i is true if it is more than i; 0 until asked for */
} Totalizer;

/* The arena owns the results, which are NULL if memory ran out, now or for an argument. */
Totalizer *totalizer_of_number(Literals more_than, Arena *arena);
Totalizer *totalizer_of_sum(Totalizer *one, Totalizer *other, Arena *arena);
/* Counts how many are true, of at least one literal. */
Totalizer *totalizer_of_each(Literals counted, Arena *arena);

/* A literal that is true if the total is at least `count`. */
Literal totalizer_at_least(Totalizer *totalizer, int count, Cdcl *cdcl);
