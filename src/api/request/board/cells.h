/* Copies the cells of a board in text to its ground, and names the row that does not fit. */
#pragma once

#include "api/request/board/draft.h"

/* `board` is text or an array of strings. */
bool read_text_cells(Draft *draft, const Value *board);

/* Gives the blank cells of a table the mark that its other empty cells have. */
bool fill_blanks(Draft *draft, Id mark);
