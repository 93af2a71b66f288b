/* What people write around a grid: titles and comments, its size, and a mark at the exit. */
#pragma once

#include "api/request/board/draft.h"
#include "api/request/line.h"

/* Takes those off the lines of a text, but for a mark beside a row, and notes them in the draft. */
bool take_margins(Draft *draft, Rows *lines);

/* The same for one line above the header of a table of cars, between its neighbours. */
bool note_heading(Draft *draft, Text line, size_t number, Text above, Text below);

/* Takes off a mark that makes one row longer than the rest. */
bool take_exit_beside(Draft *draft, Rows *rows);

/* Once the cells are read: whether all those at the edge are walls. */
bool is_walled_in(const Board *board);

/* Once the cells are read: makes a goal of the mark, or of one that stands in a ring of walls. */
bool place_exit(Draft *draft);

/* Once the cars are laid: whether the numbers above the grid agree with it. */
bool check_stated_size(Draft *draft);
