#pragma once

#include "api/board.h"
#include "api/request/request.h"

/* Reads the request's BOARD_FIELDS, in whichever form, into a valid board. */
bool read_board(Request *request, Board *board);

/* The same for another board in the request, as if `value` were in that field. */
bool read_board_from(Request *request, Field field, Value value, Place place, Board *board);

/* Reads only the size of `board` and its cells, as written, into the ground. */
bool read_board_cells(Request *request, Board *board);
