/* Walks a lot's states breadth-first on the shared core. docs/search.md explains the method. */
#pragma once

#include "puzzles/lot/placements.h"
#include "search/bfs.h"

typedef struct {
    uint64_t *words;
    size_t capacity; /* in states */
} LayerNotes;

typedef struct {
    const Placements *placements;
    Bfs bfs;
    /* The walk ends at the first state from which one move reaches any of these placements. */
    const uint64_t *wanted;
    uint32_t last_state; /* that state, or BFS_NONE */
    Slide last_slide;

    bool is_from_solved;
    int reach;         /* the longest slide that counts as one */
    size_t most_moves; /* from any one state */
    size_t batch;      /* states to expand at a time */
    const uint64_t *effects;
    uint64_t *enterable;    /* the placements that have a neighbour below, then one above */
    uint64_t *stops;        /* the placements at which a move may end */
    uint64_t *worth_trying; /* the moves of each state of the batch */
    LayerNotes notes[2];    /* on the layers of even and odd depth */
} Walk;

/* Moves end only at `stops`. `wanted` may be NULL, to visit every
 * state. Close the walk whether or not this succeeds. */
bool walk_open(Walk *walk, const Placements *placements, const uint64_t *start,
               const uint64_t *stops, const uint64_t *wanted, Effort *effort);
void walk_close(Walk *walk);

/* What opening a walk costs, which on the widest lots is more than most solutions do. */
static inline uint64_t walk_set_up_work(const Placements *placements)
{
    return placements->words * placements->words * 2 * WORD_BITS;
}

/* Writes the indexes of the known states that lie one move from a state, and returns how many they
 * are: fewer than MAX_PLACEMENTS. */
size_t walk_find_neighbours(const Walk *walk, size_t index, uint32_t *found);

/* As bfs_advance. */
bool walk_advance(Walk *walk);

/* Starts an exhausted walk again, from all the solved states that it found. */
bool walk_restart_from_solved(Walk *walk);
