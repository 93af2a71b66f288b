/* The landmark engine: raises the lower bound without visiting a state.
 *
 * Every solution makes a departure of each landmark, so it costs at least as much as the fewest
 * departures that hit them all. The engine takes such a hitting set, and either finds a landmark
 * that the set misses or searches for a solution made of the set. The method is known as implicit
 * hitting sets, and docs/large-boards.md has the details. */
#pragma once

#include "puzzles/lot/problem.h"

extern const Engine landmark_engine;
