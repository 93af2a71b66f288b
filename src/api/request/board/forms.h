/* A reader for each form of board. Each sets the size and the form, and lays out the draft. */
#pragma once

#include "api/request/board/draft.h"

bool read_grid(Draft *draft, const Value *board);
bool read_cars(Draft *draft, const Value *cars);
bool read_pairs(Draft *draft, const Value *state);

/* The first half of `read_grid`, which only copies the cells to the board's ground. */
bool copy_grid(Draft *draft, const Value *board);
