/* The rounds engine: asks a SAT solver for a solution that is cheaper than the best one known.
 *
 * It allows few rounds at first, which is an easy question, and more whenever the answer is no.
 * Every solution fits in about as many rounds as it costs, so a no with that many rounds proves the
 * best one shortest. docs/clause-learning.md has the details. */
#pragma once

#include "puzzles/lot/problem.h"

/* Past this cost the formula would be too large to be of use. */
enum { DEAREST_TO_IMPROVE = 200 };

/* Only for a problem whose answer has a plan that costs no more than that. */
extern const Engine rounds_engine;
