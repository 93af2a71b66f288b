/* A garage as the caller knows it, with ids for its cars. */
#pragma once

#include "api/id.h"
#include "puzzles/garage/solve.h"

typedef struct {
    Garage garage;
    Roads roads;
    GarageMethod method;
    /* What stands in each spot: a car, or the caller's 0 or null. It starts as `initial`. */
    Id *spots;
} NamedGarage;

static inline bool is_empty_spot(Id id)
{
    return id.kind == ID_NULL || id_is_zero(id);
}

/* Playing the same move again takes it back. */
static inline void named_garage_play(NamedGarage *named, GarageMove move)
{
    const Id car = named->spots[move.from];
    named->spots[move.from] = named->spots[move.to];
    named->spots[move.to] = car;
}
