/* Sentences that say what stops a car, by the names that the caller gave. */
#pragma once

#include "api/board.h"
#include "puzzles/lot/answer.h"

Sentence stuck_reason(const Board *board, const Stuck *stuck);

/* "car 'B' at row 2, column 3", or a wall, or the edge. */
Sentence obstacle_name(const Board *board, Obstacle obstacle);
