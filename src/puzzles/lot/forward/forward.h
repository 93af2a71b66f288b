/* The forward engine: breadth-first from the start. Unbeatable while the states are few. */
#pragma once

#include "puzzles/lot/problem.h"

extern const Engine forward_engine;

/* A guess at what it would take the engine to reach the lower bound. */
uint64_t forward_work_left(const LotProblem *problem);
