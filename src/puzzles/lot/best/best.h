/* The best-effort engine: finds some solution fast and keeps shortening it, or proves that there
 * is none. docs/best-effort.md explains the method. */
#pragma once

#include "puzzles/lot/problem.h"

extern const Engine best_engine;
