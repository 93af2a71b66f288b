/* The sublot engine: solves the lot with most of its cars taken away, so that idle cars cost
 * nothing.
 *
 * A solution of the whole lot, less the moves of the absent cars, solves the sublot. So it costs at
 * least the sublot's optimum, plus a move for each landmark that only absent cars can hit. While
 * that falls short, a car that the sublot's solution runs into is brought back. The method is known
 * as abstraction refinement. */
#pragma once

#include "puzzles/lot/problem.h"

extern const Engine sublot_engine;
