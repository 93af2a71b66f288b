/* The rules of the garage, written plainly. They judge users' moves and engines' plans alike. */
#pragma once

#include "puzzles/garage/garage.h"
#include "search/effort.h"

/* A garage in play. */
typedef struct {
    const Garage *garage;
    uint32_t *spots;     /* the kind in each */
    uint32_t left_count; /* how many cars have left */
    /* With `drives`, the path that `garage_judge` last found, ends included. */
    uint32_t *path;
    uint32_t path_length;
    uint32_t *came_from; /* the search for a path; all ROADS_UNREACHED between calls */
    uint32_t *reached;
    /* Each spot's distance from an exit, to find most drives of a retrieval without a search of
     * the whole floor. May be NULL. */
    const uint32_t *levels;
    uint32_t last_exit; /* tried first, so that without lanes a long list takes linear time */
    uint64_t work;      /* done so far, for the caller to charge to an effort */
} GarageState;

typedef enum {
    GARAGE_MOVE_LEGAL,
    GARAGE_MOVE_NO_SPOT,
    GARAGE_MOVE_NO_CAR,
    GARAGE_MOVE_PILLAR, /* at either end */
    GARAGE_MOVE_SPOT_TAKEN,
    GARAGE_MOVE_NO_LANE,
    GARAGE_MOVE_NO_PATH,
    GARAGE_MOVE_WRONG_PATH, /* some other path would do */
    GARAGE_MOVE_NOT_NEXT,   /* the car leaves out of turn */
    GARAGE_MOVE_NO_EXIT,
} GarageMoveFault;

/* Starts at `initial`. False if memory ran out. */
bool garage_start(GarageState *state, const Garage *garage, Arena *arena);
/* Sets `levels` if they are of use, before a long replay. False if memory ran out. */
bool garage_measure_levels(GarageState *state, Arena *arena);
void garage_restart(GarageState *state);

bool garage_is_done(const GarageState *state);

/* Whether a move is legal now. Any numbers are safe to ask about. */
GarageMoveFault garage_judge(GarageState *state, GarageMove move);

/* The same for a driver who names the path, ends included. */
GarageMoveFault garage_judge_path(GarageState *state, GarageMove move, const uint32_t *path,
                                  size_t length);

/* Makes a legal move. */
void garage_play(GarageState *state, GarageMove move);

/* Lists in `reached` the spots where the car in `from` can go with one move, nearest first, and
 * returns how many there are. Whether it can leave is for `garage_judge` to say. */
uint32_t garage_destinations(GarageState *state, uint32_t from);

/* The paths that a plan's moves take. All zero is none. */
typedef struct {
    int64_t steps; /* how many lanes they take in all */
    /* With `drives`: each path, ends included, as its length and then its spots. NULL if they are
     * too long for any reply. */
    uint32_t *spots;
    size_t count, room;
} GaragePaths;

/* Makes a legal move along this path, and adds that to `paths`. False if memory ran out. */
bool garage_play_along(GarageState *state, GarageMove move, const uint32_t *path, size_t length,
                       GaragePaths *paths, Arena *arena);
