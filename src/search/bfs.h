/* The breadth-first search that every puzzle shares.
 *
 * A state is a fixed number of words. The queue keeps every state in the order it was found, with
 * its parent, so a layer is a range of indexes. The puzzle expands a batch of states at a time: it
 * writes their successors past the end of the queue, and the search admits those that are new.
 * Two tight loops per batch run far faster than one that alternates between the jobs. */
#pragma once

#include "search/arena.h"
#include "search/effort.h"

#define BFS_NONE UINT32_MAX

typedef struct {
    Effort *effort;
    Arena arena; /* the puzzle may keep its own tables here too */
    size_t words;

    uint64_t *states;
    uint32_t *parents; /* BFS_NONE for a root */
    size_t count, capacity;

    size_t head;        /* the next state to expand */
    size_t depth;       /* of that state's layer */
    size_t *layer_ends; /* of layers 0 to `depth` */

    uint32_t *slots; /* open addressing: a state's index plus one, or 0 */
    int slot_bits;
} Bfs;

/* Admits the successors of states `first` to `end - 1`, all of one layer. False ends the search. */
typedef bool BfsExpand(void *puzzle, size_t first, size_t end);

/* Every function here that returns false for a limit has recorded it in the effort. */
Bfs bfs_open(size_t words, Effort *effort);
void bfs_close(Bfs *bfs);

/* Makes room to write `more` states and parents from index `count` on. May move the queue. */
bool bfs_reserve(Bfs *bfs, size_t more);
/* Keeps, in order, those of the states just written that have not been seen. */
bool bfs_admit(Bfs *bfs, size_t written);
/* Roots come before the first advance. */
bool bfs_add_root(Bfs *bfs, const uint64_t *state);
/* Starts again, with those of the states found that have any of the `wanted` bits as its roots. */
bool bfs_restart_from(Bfs *bfs, const uint64_t *wanted);

/* Expands up to `batch` more states. False when none is left, `expand` says so, or at a limit. */
bool bfs_advance(Bfs *bfs, size_t batch, BfsExpand *expand, void *puzzle);

/* The index of a state, or BFS_NONE. */
uint32_t bfs_find(const Bfs *bfs, const uint64_t *state);
/* How many moves lie between a state and the nearest root. */
size_t bfs_depth_of(const Bfs *bfs, size_t index);

static inline uint64_t *bfs_state(const Bfs *bfs, size_t index)
{
    return &bfs->states[index * bfs->words];
}

static inline size_t bfs_layer_start(const Bfs *bfs, size_t depth)
{
    return depth > 0 ? bfs->layer_ends[depth - 1] : 0;
}

/* Whether every state that is connected to a root has been expanded. */
static inline bool bfs_is_exhausted(const Bfs *bfs)
{
    return bfs->head == bfs->count && bfs->effort->halt == HALT_NONE;
}
