/* A reader for each form of board. Each sets the size and the form, and lays out the draft. */
#pragma once

#include "api/request/board/draft.h"

bool read_grid(Draft *draft, const Value *board);
bool read_cars(Draft *draft, const Value *cars);
bool read_pairs(Draft *draft, const Value *state);

bool read_table(Draft *draft, const Value *board);

/* Whether the text has a header row for `read_table`. */
bool is_table_of_cars(Text text);

/* The first half of `read_grid`, which only copies the cells to the board's ground. */
bool copy_grid(Draft *draft, const Value *board);

/* Copies the cells to the board's ground. `board` is text or an array of strings. */
bool read_text_cells(Draft *draft, const Value *board);

/* For text that was refused as a grid. If it was never meant as one, no fault of a grid is worth
 * naming, so the problem becomes what the text looks like and what to send. */
void explain_other_format(Draft *draft, Text text);
