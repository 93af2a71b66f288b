/* The landmark engine: raises the lower bound without visiting a state.
 *
 * Every solution makes a departure of each landmark, so it costs at least as much as the fewest
 * departures that hit them all. The engine takes such a set, and either finds a landmark that the
 * set misses or searches for a solution made of the set. docs/large-boards.md has the details. */
#pragma once

#include "puzzles/lot/problem.h"

extern const Engine landmark_engine;
