/* The forward engine: breadth-first from the start. Unbeatable while the states are few. */
#pragma once

#include "puzzles/lot/problem.h"

extern const Engine forward_engine;
