/* A lower bound on the moves to a goal, as a sum of what each car costs where it stands.
 *
 * A car's cost is its distance to the nearest spot where it may end. Cars that are alike and would
 * crowd into the same spots have costs from a matching instead. A move changes the sum by at most
 * one, so a search keeps it up to date with two look-ups. */
#pragma once

#include "puzzles/garage/answer.h"

#include <stdlib.h>

typedef enum {
    COSTS_OF_ALL_SPOTS,
    /* A hash table of pairs, a spot plus one and its cost. Any other spot costs `beyond`. */
    COSTS_OF_NEAR_SPOTS,
    COSTS_ON_GRID, /* no table: the rows and columns to the target */
} CostsForm;

typedef struct {
    CostsForm form;
    union {
        struct {
            uint32_t first; /* in `Estimate.pool` */
            uint32_t slot_mask;
            int32_t beyond;
        };
        struct {
            int32_t row, column, width;
        };
    };
} KindCosts;

typedef struct {
    KindCosts *kinds;
    int32_t *pool;
    int64_t total;       /* at the start */
    int64_t other_total; /* the part of it that is for the cars the job does not name */
    int parity;          /* of the length of every plan; -1 if it may be either */
} Estimate;

typedef struct {
    bool is_backward; /* from `final` to `initial`, which needs a goal without "*" */
    /* Spends more on a large garage, and gives up rather than cut a car's distance short. */
    bool is_thorough;
} EstimateOptions;

/* False at a limit, or on giving up. */
bool estimate_build(Estimate *estimate, const GarageProblem *problem, EstimateOptions options,
                    Arena *arena);

/* The parity that the length of every plan has, or -1 if it may be either or memory ran out. It is
 * known where a move is one lane, the spots can be chequered and the goal has no "*". */
int plan_parity(const GarageProblem *problem, Arena *arena);

/* The least length from `length` up that has this parity. */
static inline int64_t round_to_parity(int64_t length, int parity)
{
    return length + (parity >= 0 && (length & 1) != parity);
}

static inline uint32_t estimate_slot(uint32_t spot, uint32_t slot_mask)
{
    return (spot * UINT64_C(0x9E3779B97F4A7C15) >> 32) & slot_mask;
}

static inline int estimate_car(const Estimate *estimate, uint32_t kind, uint32_t spot)
{
    const KindCosts costs = estimate->kinds[kind];
    if (costs.form == COSTS_ON_GRID)
        return abs((int)spot / costs.width - costs.row) +
               abs((int)spot % costs.width - costs.column);
    const int32_t *pool = &estimate->pool[costs.first];
    if (costs.form == COSTS_OF_ALL_SPOTS)
        return pool[spot];
    uint32_t slot = estimate_slot(spot, costs.slot_mask);
    while (pool[2 * slot] != 0 && pool[2 * slot] != (int32_t)spot + 1)
        slot = (slot + 1) & costs.slot_mask;
    return pool[2 * slot] != 0 ? pool[2 * slot + 1] : costs.beyond;
}

static inline int estimate_change(const Estimate *estimate, uint32_t kind, GarageMove move)
{
    return estimate_car(estimate, kind, move.to) - estimate_car(estimate, kind, move.from);
}
