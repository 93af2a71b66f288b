/* Copies the cells of a board in text to its ground, and names the row that does not fit. */
#pragma once

#include "api/request/board/draft.h"

/* `board` is text or an array of strings. */
bool read_text_cells(Draft *draft, const Value *board);
