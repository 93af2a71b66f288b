#pragma once

#include "api/board.h"
#include "api/request/request.h"

/* Reads the request's BOARD_FIELDS, in whichever form, into a valid board. */
bool read_board(Request *request, Board *board);

/* Reads a later state of the `start`, in any form. It has the same target and goal. */
bool read_board_state(Request *request, const Board *start, Value value, Place place, Board *state);

/* Reads only the size of `board` and its cells, as written, into the ground. */
bool read_board_cells(Request *request, Board *board);
