/* Ways to finish a draft that never search far and always succeed, if the job can be done and is
 * not one that feasible.h leaves open. Each is false if it fails, the effort halts or the draft
 * pauses; after a pause, calling it again goes on from there. */
#pragma once

#include "puzzles/garage/plan/draft.h"

/* Puts the empty spots in place, and then exchanges only the cars that are wrong. Its plan grows
 * with their number, so it is the one for a small change. `goal` names all its empty spots. */
bool finish_by_exchanges(Draft *draft, const uint32_t *goal);

/* Fills the spots from the outside in, with no regard for the cars that are still to come. That
 * takes a half or a third of the moves when most of them are wrong. Spots that take any car get
 * one of `other_kind`, if that is not 0. */
bool finish_by_filling(Draft *draft, const uint32_t *goal, uint32_t other_kind);

/* How far parking has got. All zero at first. */
typedef struct {
    uint32_t next;       /* the rank of the spot at which the present pass stands */
    size_t first_move;   /* of that pass */
    size_t moves_before; /* how many the pass before it made */
    bool is_over;
} Parking;

/* Takes each car straight to its place, and finishes by exchanges once the passes stop shrinking.
 * It is the one for a roomy floor, where filling would first crowd all the cars into a corner. */
bool finish_by_parking(Draft *draft, const uint32_t *goal, Parking *parking);

/* Whether much of the garage is long dead ends on one junction. */
bool has_long_stacks(const Draft *draft);
/* Sorts such regions as stacks, in n log n drives, and the others by exchanges. */
bool finish_by_stacks(Draft *draft, const uint32_t *goal);

/* Takes each wanted car to the nearest exit that it can reach. Each attempt chooses differently
 * among cars of one kind. */
bool finish_by_fetching(Draft *draft, uint32_t attempt);

/* ---- What they do where pushing fails ---- */

/* Exchanges of two or three cars that leave all the others, and the empty spots, where they were.
 *
 * Each brings its cars to a place where they can be exchanged, however much that disturbs, and then
 * plays those moves backwards. On failure there are no new moves. */

/* Takes two or more empty spots. Succeeds if the cars are of one class, unless on a lone ring. */
bool swap_cars(Draft *draft, uint32_t one, uint32_t other);

/* Like `draft_advance`, but swaps the car with those that block it, and gives up once the draft has
 * `most_moves`. It keeps the moves that it made. */
bool advance_by_swaps(Draft *draft, uint32_t car, uint32_t distance, size_t most_moves);

/* Takes the region's only empty spot. Each car goes where the next one stands, and the last where
 * the first does. The cars are of the block's class, and the block is bipartite or general. */
bool cycle_cars(Draft *draft, uint32_t block, const uint32_t cars[3]);
