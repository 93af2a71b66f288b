/* A garage: spots that hold cars, the lanes between them, and a job to do in the fewest moves.
 *
 * The job is either to rearrange the cars, or to retrieve some of them in a given order. */
#pragma once

#include "puzzles/garage/roads.h"

enum { GARAGE_EMPTY = 0, GARAGE_MAX_SPOTS = 100000 };

#define GARAGE_ANY UINT32_MAX /* in `final`: any car, or none */
#define GARAGE_OUT UINT32_MAX /* where a car goes when it leaves */

/* Interchangeable cars are of one kind. Kinds count from 1 and are less than `kind_count`.
 *
 * A pillar is a spot that no lane reaches, filled by a kind of its own, both in `initial` and in
 * `final`. So a solver that follows the lanes need not know of pillars.
 *
 * The solvers take a valid garage: `initial` holds every car and empty spot that `final` or
 * `wanted` names, as many times as it is named. */
typedef struct {
    uint32_t spot_count, kind_count;
    uint32_t pillar_kind;    /* 0 if there are no pillars; only with `roads` */
    const uint32_t *initial; /* the kind in each spot, or GARAGE_EMPTY */
    const Roads *roads;      /* NULL if a car may go straight to any empty spot */
    bool drives;             /* a move follows any path of empty spots, and not just one lane */

    const uint32_t *final; /* a kind, GARAGE_EMPTY or GARAGE_ANY for each spot; NULL to retrieve */

    const uint32_t *wanted; /* the kinds that must leave, in order; only the next one may */
    uint32_t wanted_count;
    const bool *is_exit; /* for each spot; leaving from it takes one more lane */
} Garage;

/* With `drives`, the path between the two is left to the rules, which find a shortest one. */
typedef struct {
    uint32_t from, to; /* `to` is GARAGE_OUT when the car leaves */
} GarageMove;

typedef struct {
    GarageMove *moves;
    size_t count;
} GaragePlan;

static inline bool garage_is_pillar(const Garage *garage, uint32_t kind)
{
    return kind != GARAGE_EMPTY && kind == garage->pillar_kind;
}

/* Drops the lanes that touch a pillar, in place, and returns how many are left. */
static inline size_t garage_open_lanes(const Garage *garage, Lane *lanes, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!garage_is_pillar(garage, garage->initial[lanes[i].ends[0]]) &&
            !garage_is_pillar(garage, garage->initial[lanes[i].ends[1]]))
            lanes[kept++] = lanes[i];
    return kept;
}

/* Whether a spot that holds `kind` is as its entry in `final` asks. */
static inline bool garage_suits(uint32_t final, uint32_t kind)
{
    return final == kind || final == GARAGE_ANY;
}

/* The spots of `initial` that do not suit `final`. */
static inline uint32_t count_wrong(const Garage *garage)
{
    uint32_t wrong = 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        wrong += !garage_suits(garage->final[spot], garage->initial[spot]);
    return wrong;
}
