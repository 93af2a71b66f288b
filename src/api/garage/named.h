/* A garage as the caller knows it, with ids for its cars, and moves played on it. */
#pragma once

#include "api/id.h"
#include "puzzles/garage/solve.h"

/* `garage` points into it, so it is never copied. */
typedef struct {
    Garage garage;
    GarageMethod method;
    Roads roads;
    bool lists_lanes;
    uint32_t width;  /* of the rows that it came in, or 0 for one list */
    const Id *ids;   /* by kind. GARAGE_EMPTY's is how the caller spells an empty spot */
    const Id *start; /* by spot; where 0 and null are both used, each keeps its place */
    Id *spots;       /* room to play on them */
} NamedGarage;

/* Legal moves from the start. */
typedef struct {
    const NamedGarage *named;
    GaragePlan plan;
    int64_t steps;
    const uint32_t *paths; /* as `GaragePaths.spots` */
    bool with_states;
} GaragePlay;

static inline bool is_empty_spot(Id id)
{
    return id.kind == ID_NULL || id_is_zero(id);
}

/* Puts `spots` back to the start. */
static inline void named_garage_restart(const NamedGarage *named)
{
    for (uint32_t spot = 0; spot < named->garage.spot_count; spot++)
        named->spots[spot] = named->start[spot];
}

static inline void named_garage_play(const NamedGarage *named, GarageMove move)
{
    const Id car = named->spots[move.from];
    const bool leaves = move.to == GARAGE_OUT;
    named->spots[move.from] = leaves ? named->ids[GARAGE_EMPTY] : named->spots[move.to];
    if (!leaves)
        named->spots[move.to] = car;
}

/* Whether this id, among the garage's `spots`, is an empty one. */
static inline bool named_garage_is_empty(const NamedGarage *named, Id id)
{
    return is_empty_spot(id) || id_equals(id, named->ids[GARAGE_EMPTY]);
}
