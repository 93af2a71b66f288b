/* An index of cubes that tells whether one of them subsumes another: holds all its states.
 *
 * It is a binary tree whose branches divide the cubes by one placement. Each node knows the union
 * of the cubes below it, so a query leaves at once a subtree that lacks any of its placements. */
#pragma once

#include "puzzles/lot/cubes/cube.h"
#include "search/arena.h"
#include "search/effort.h"

typedef struct {
    size_t vectors; /* of a cube */
    Effort *effort;
    Arena *arena;
    struct SubsumptionNode *nodes;
    Vector *unions; /* a cube for each node */
    size_t node_count, node_capacity;
    struct SubsumptionLeaf *leaves;
    Vector *cubes; /* a run of them for each leaf */
    size_t leaf_count;
} Subsumption;

/* The arena owns all its memory. Both return false if that ran out. */
bool subsumption_open(Subsumption *index, size_t vectors, Effort *effort, Arena *arena);
bool subsumption_add(Subsumption *index, const Cube *cube, int depth);

/* Whether the cube lies within one that was added at no greater depth. */
bool subsumption_holds(const Subsumption *index, const Cube *cube, int depth);
