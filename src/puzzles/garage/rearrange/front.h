/* A breadth-first search from one arrangement of a garage towards the other, on the shared core.
 * It leaves out arrangements that cannot lie on a solution within a bound. */
#pragma once

#include "puzzles/garage/rearrange/estimate.h"
#include "search/bfs.h"

typedef struct {
    const Garage *garage;
    const Roads *roads; /* NULL if there are no lanes */
    const uint32_t *start;
    Estimate estimate; /* to the other arrangement */
    size_t start_estimate;
    int kind_bits;    /* a state packs the kind in each spot, in a power of two of bits */
    uint32_t *spots;  /* the state being expanded, unpacked */
    uint64_t *packed; /* and a copy of it that stays put when the queue moves */

    Bfs bfs;
    size_t bound;
    size_t least_left_out; /* the least estimated length among those; SIZE_MAX if there are none */
} Front;

/* Takes its tables from `arena`. Close the front whether or not this succeeds. */
bool front_open(Front *front, const Garage *garage, const Roads *roads, bool is_backward,
                Effort *effort, Arena *arena);
void front_close(Front *front);

/* Each of these is false at a limit. */
bool front_restart(Front *front, size_t bound);
bool front_expand_layer(Front *front);

/* The move that turns one state into its neighbour. */
GarageMove front_move(const Front *front, size_t from_state, size_t to_state);
