/* Two ways to make a lot harder, a random edit at a time. Their recipes are upright. */
#pragma once

#include "puzzles/lot/generator/sketch.h"

/* A lot that a climb has reached, on its way to being finished. */
typedef struct {
    Lot lot;
    int moves; /* its optimum, which is never more than was wanted */
} Candidate;

enum { STARTS_PER_PARENT = 16, MOST_PARENTS = 24, JUDGED_SLOTS = 4096 };

/* A set of cars that is worth editing. */
typedef struct {
    Lot lot;
    int moves;
    Positions starts[STARTS_PER_PARENT]; /* states in which to make the edits */
} Parent;

typedef struct {
    Recipe recipe;
    Random random;
    int record;            /* the most moves since it last started afresh */
    uint64_t since_record; /* work */
    int parent_count;
    int priorities[MOST_PARENTS];
    Parent parents[MOST_PARENTS];
    uint32_t judged[JUDGED_SLOTS]; /* hashes of sets of cars; a newer one replaces an older */
} CensusClimb;

typedef struct {
    Recipe recipe;
    Random random;
    Candidate now;    /* no cars before the first edit is kept */
    Cells in_the_way; /* the cells that its solution drives into */
} ObstructionClimb;

void census_climb_start(CensusClimb *climb, const Recipe *recipe, uint64_t seed);

/* Each of these tries one edit on the way to `wanted` moves. False if it was not kept. */

/* For small grids: judges a set of cars by the hardest of all the states that they can reach. */
bool climb_by_census(CensusClimb *climb, int wanted, Effort *effort, Candidate *found);
/* For large ones, where there are too many states: puts a car in the way of the solution. */
bool climb_by_obstruction(ObstructionClimb *climb, int wanted, Effort *effort, Candidate *found);
