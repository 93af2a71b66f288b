/* What the descent has learned: boxes of states, each with a height.
 *
 * A box keeps each car between two fences, and holds no solved state. Any step out of a box lands
 * in another that is at most one lower, so a height is a lower bound on the steps to the goal. */
#pragma once

#include "puzzles/lot/cubes/pairs.h"

enum { NO_BOX = -1 };

typedef struct {
    int height;
    int next_near; /* in the same list of a Nearby */
} Box;

typedef struct {
    const Pairs *pairs;
    Arena arena;
    size_t count, capacity;
    Box *items;
    Vector *cubes; /* for each box, the placements within its fences */
    /* Boxes come in groups of 64, one bit each. A group has a word for each placement, with the
     * boxes that hold it, so that a few ANDs test a state against the whole group. */
    uint64_t *groups;
} Boxes;

/* The boxes around one state that are at least as high as it is, in linked lists. */
typedef struct {
    int height;                /* of the highest box that holds the state; 0 if it is solved */
    int holding;               /* the boxes that hold it */
    int missing[LOT_MAX_CARS]; /* those that would hold it but for this car */
} Nearby;

Boxes boxes_open(const Pairs *pairs);
void boxes_close(Boxes *boxes);

/* Adds the box of these placements. False if memory ran out. */
bool boxes_add(Boxes *boxes, const Cube *inside, int height);
/* Forgets those of a list that a higher box has made useless. */
void boxes_drop_within(Boxes *boxes, int list, const Cube *inside, int height);

/* The lists last until the next call. */
void boxes_find_nearby(Boxes *boxes, const uint64_t *state, Nearby *nearby);

static inline const Vector *boxes_cube(const Boxes *boxes, size_t box)
{
    return &boxes->cubes[box * boxes->pairs->vectors];
}

static inline bool boxes_allows(const Boxes *boxes, size_t box, size_t placement)
{
    return bits_has((const uint64_t *)boxes_cube(boxes, box), placement);
}
