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
    int count;
    Cell of[LOT_MAX_SIDE * LOT_MAX_SIDE];
} CellList;

typedef struct {
    Car car;
    int position;
} ParkedCar;

void cells_add_run(Cells *cells, Car car, int first, int count);
void cells_list(const Cells *cells, CellList *list);
/* The list is not empty. */
static inline Cell any_cell(const CellList *list, Random *random)
{
    return list->of[random_below(random, list->count)];
}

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

/* Adds a wall on one of the cells. False if there are none. */
bool sketch_add_wall(Lot *lot, const Cells *room, Random *random);
/* Call it in every edit: the first walls may leave no room for any hard puzzle. */
void sketch_perhaps_move_wall(Lot *lot, const Recipe *recipe, Random *random);
