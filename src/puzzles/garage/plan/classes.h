/* Which cars can ever trade places. docs/garage-plans.md has the argument.
 *
 * A car holds a hub when it stands there and the empty spots do not all lie beyond one bridge: it
 * can then step aside and let others by. Cars that can come to hold hubs near enough to each other
 * form a class. A car that can hold no hub is trapped in its corridor, in a class of its own. No
 * move changes a car's class, and it can be read off from where the empty spots are. */
#pragma once

#include "puzzles/garage/garage.h"
#include "puzzles/garage/plan/layout.h"

typedef struct {
    const Layout *layout;
    bool *is_empty;
    uint32_t *sums;   /* a Fenwick tree of the empty spots, by rank */
    uint32_t *groups; /* for each hub, the class of the cars that hold it */
} Classes;

/* What a car can reach: a hub that it can hold, or else the lowest spot of its corridor. */
typedef struct {
    bool is_trapped;
    uint32_t spot;
} Reach;

/* False if memory ran out. */
bool classes_open(Classes *classes, const Layout *layout, Arena *arena);

/* Notes where one region's empty spots are. */
void classes_load(Classes *classes, uint32_t root, const uint32_t *kinds);
/* Notes one change. Until the next load, only `classes_reach` takes it into account in full. */
void classes_set_empty(Classes *classes, uint32_t spot, bool is_empty);

/* In the spot's subtree. */
uint32_t classes_count_empty(const Classes *classes, uint32_t spot);

/* For a car in the spot. */
Reach classes_reach(const Classes *classes, uint32_t spot);
uint32_t class_at(const Classes *classes, uint32_t spot);

/* For a car in a spot that is no hub, if `empty_below` of the empty spots were below it. Trapped
 * cars have the highest classes, and each more empty spot below adds one to theirs. */
uint32_t class_in_corridor(const Classes *classes, uint32_t spot, uint32_t empty_below);
/* For a car in a hub, if all the empty spots lay the way of this neighbour. */
uint32_t class_facing(const Classes *classes, uint32_t hub, uint32_t neighbour);
