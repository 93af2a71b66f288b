/* Carries a hard puzzle from a small grid to a large one.
 *
 * Deep puzzles need cars that are short of room. So the small grid is set against the large one's
 * exit and fenced in with full lines of cars, which can never move. The optimum stays the same. */
#pragma once

#include "puzzles/lot/generator/sketch.h"

/* The recipe for the part of an upright recipe's grid that the fence will enclose. */
Recipe fence_inside(const Recipe *recipe);

/* `inside` was made to `fence_inside(recipe)`. False if the lengths allowed make no fence. */
bool fence_in(const Lot *inside, const Recipe *recipe, Random *random, Lot *fenced);
