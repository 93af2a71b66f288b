/* Random edits of a lot that is being made into a puzzle. Each keeps it valid. */
#pragma once

#include "puzzles/lot/generator/generate.h"
#include "search/random.h"

/* The recipe's grid and walls, and the target as car 0 at the left edge. */
Lot sketch_begin(const Recipe *recipe, Random *random);

int sketch_empty_cells(const Lot *lot);

/* Each is false if it found no room. Nothing is put in the target's own line. */
bool sketch_add_car(Lot *lot, Random *random);
bool sketch_add_car_on(Lot *lot, Cell cell, Random *random);

/* The last car takes the place of the one removed. */
void sketch_remove_car(Lot *lot, int car);
void sketch_remove_any_car(Lot *lot, Random *random);

/* The lot has a wall. */
void sketch_move_wall(Lot *lot, Random *random);
