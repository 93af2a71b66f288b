/* Edits of a lot that is being made into a puzzle. Each keeps it valid. The recipes here are
 * upright: car 0 is the target, and it leaves on the right. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/generator/recipe.h"
#include "search/random.h"

/* A set of cells. */
typedef struct {
    uint32_t rows[LOT_MAX_SIDE];
} Cells;

typedef struct {
    Car car;
    int position;
} ParkedCar;

void cells_add_run(Cells *cells, Car car, int first, int count);
int cells_count(const Cells *cells);
/* The set is not empty. */
Cell cells_pick(const Cells *cells, Random *random);

/* Those with no wall and no car. */
Cells empty_cells(const Lot *lot);
/* Those that cars drive into on the way of a plan. */
Cells swept_cells(const Lot *lot, Plan plan);

/* The recipe's grid and walls, and the target at the left edge. */
Lot sketch_begin(const Recipe *recipe, Random *random);

/* Finds a random car that covers `cell`, lies within `room` and is not on the target's line. */
bool sketch_fit_car(const Recipe *recipe, const Cells *room, Cell cell, Random *random,
                    ParkedCar *found);
void sketch_park(Lot *lot, ParkedCar parked);

/* Adds a car in the empty cells, on one of `wanted` if that is not NULL. False if none fitted,
 * or the recipe allows no more. */
bool sketch_add_car(Lot *lot, const Recipe *recipe, const Cells *wanted, Random *random);

/* The last car takes the place of the one removed. */
void sketch_remove_car(Lot *lot, int car);

/* The lot has a wall. */
void sketch_move_wall(Lot *lot, Random *random);
