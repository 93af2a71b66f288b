/* Rearranging a garage through its empty spots. */
#pragma once

#include "search/arena.h"
#include "search/effort.h"

enum { GARAGE_EMPTY = 0, GARAGE_MAX_SPOTS = 100000 };

typedef struct {
    uint32_t ends[2];
} Lane;

/* Interchangeable cars are of one kind. Kinds count from 1 and are less than `kind_count`.
 * The solvers take a valid garage: both arrangements hold the same cars, and lanes join spots. */
typedef struct {
    uint32_t spot_count, kind_count;
    const uint32_t *initial, *final; /* the kind in each spot, or GARAGE_EMPTY */
    bool has_lanes;                  /* without them a car may go to any empty spot */
    const Lane *lanes;               /* in any order; repeats do no harm */
    size_t lane_count;
} Garage;

typedef struct {
    uint32_t from, to;
} GarageMove;

typedef enum {
    GARAGE_STUCK_EXHAUSTED, /* a complete search never reached the final arrangement */
    GARAGE_STUCK_FULL,      /* there is no empty spot */
    GARAGE_STUCK_CUT_OFF,   /* the spots that lanes join to `stuck_spot` must end with other cars */
    GARAGE_STUCK_PARITY,    /* as in the 15-puzzle with two tiles swapped */
} GarageStuck;

typedef struct {
    Outcome outcome;
    size_t lower_bound;
    GarageMove *moves; /* when solved */
    size_t move_count;
    GarageStuck stuck;
    uint32_t stuck_spot;
} GarageAnswer;

typedef enum { GARAGE_METHOD_AUTO, GARAGE_METHOD_BFS } GarageMethod;

/* The moves are taken from `arena`; all other memory is given back before this returns. */
GarageAnswer garage_solve(const Garage *garage, GarageMethod method, Effort *effort, Arena *arena);

typedef enum {
    GARAGE_MOVE_LEGAL,
    GARAGE_MOVE_NO_CAR,
    GARAGE_MOVE_SPOT_TAKEN,
    GARAGE_MOVE_NO_LANE,
} GarageMoveFault;

/* Plays moves between existing spots on `spots` up to the first illegal one, and says why that
 * is illegal. Returns how many were played, or SIZE_MAX if memory ran out. */
size_t garage_play(const Garage *garage, uint32_t *spots, const GarageMove *moves, size_t count,
                   Arena *arena, GarageMoveFault *fault);
