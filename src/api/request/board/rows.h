/* Finds the rows of a grid in text as people save it, among line ends of any kind, indentation,
 * Markdown fences or the other columns of a database line; and names the row that does not fit. */
#pragma once

#include "api/request/board/draft.h"

/* Copies the cells to the board's ground. `board` is text or an array of strings. */
bool read_text_cells(Draft *draft, const Value *board);
