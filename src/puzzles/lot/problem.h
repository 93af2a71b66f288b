/* What the engines of a lot share. This is the `problem` that each is opened with. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/cubes/departures.h"
#include "puzzles/lot/strategy.h"

/* Sets of departures, of each of which every solution makes at least one. */
typedef struct {
    Departures *items;
    size_t count, capacity;
    int bound; /* no fewer departures hit them all */
    Arena arena;
} LandmarkList;

/* False if memory ran out. */
static inline bool landmark_list_add(LandmarkList *list, const Departures *landmark)
{
    if (list->count == list->capacity) {
        if (!ARENA_RESIZE(&list->arena, list->items, 2 * list->count + 32))
            return false;
        list->capacity = 2 * list->count + 32;
    }
    list->items[list->count++] = *landmark;
    return true;
}

/* The start is not solved. */
typedef struct {
    const Lot *lot;
    const Placements *placements;
    const Pairs *pairs; /* NULL during the forward engine's head start */
    Effort *effort;
    LotAnswer *answer;
    const Strategy *strategy;
    LandmarkList *landmarks; /* which the landmark engine begins with and adds to */

    /* What the engines report of their progress, from which their shares are worked out. */
    int backward_bound, landmarks_bound; /* what each has proven by itself */
    int forward_depth;
    uint64_t forward_layers[2]; /* the states at that depth, and at the one before */
    bool landmarks_have_stalled;
    uint64_t cores_forecast, rounds_forecast; /* of all the work that each needs for the lot */
    int sublot_bound, sublot_cars;
    Departures sublot_departures; /* of which every solution makes at least that many */
    uint64_t work_without_plan;
    uint64_t work_before; /* of the effort, when the problem was set */
} LotProblem;

static inline bool problem_is_open(const LotProblem *problem)
{
    return bounds_are_open(&problem->answer->bounds, problem->effort);
}
