/* Beam search: breadth first, but keeping only the best few arrangements after each move.
 *
 * The arrangements are not stored. They are the leaves of a tree of moves, and one arrangement is
 * walked round that tree, so a level takes no more time or memory in a large garage. */
#pragma once

#include "puzzles/garage/plan/costs.h"

enum { BEAM_MOST_WIDTH = 1 << 18 };

typedef struct Beam Beam;

typedef struct {
    const uint32_t *target_at; /* of the car in each spot, or NO_TARGET where there is none */
    /* Targets to fill in this order. The empty spots are drawn to the first that is not
     * filled, or to its car, so that they leave nothing unfinished behind. */
    const uint32_t *order;
    uint32_t order_count;
    bool draws_to_car;
    /* Where cars are shuffled, most are bound inwards, and an empty spot gains by going outwards
     * until it is caught in a corner. To offset that, each costs `centring` / COST_UNIT of what a
     * car with the target `centre` would. */
    uint32_t centre, centring;
    uint32_t width;
} BeamJob;

/* The cheapest arrangement found. */
typedef struct {
    GaragePlan plan; /* that leads to it, valid until the beam is next started or run */
    uint64_t cost;   /* 0 if every car is at its target */
} BeamResult;

/* Opens `costs` too. NULL, with the effort halted, if memory ran out here or earlier in `arena`. */
Beam *beam_open(Costs *costs, const Garage *garage, Effort *effort, Arena *arena);

void beam_start(Beam *beam, BeamJob job);

/* Searches until the effort's work reaches `turn_end`. True if the search is over: it has
 * succeeded, is stuck, is `most_moves` deep, or cannot go on for want of effort or of rows in
 * `costs`. */
bool beam_run(Beam *beam, size_t most_moves, uint64_t turn_end);

BeamResult beam_result(const Beam *beam);
