#pragma once

#include "api/request/board/draft.h"

/* For a table that has blank cells as well as a mark for empty ones. If the only blanks are whole
 * rows, or columns at the end, they are a spreadsheet's padding and are dropped. Otherwise they
 * are empty cells, and are given the mark. */
bool settle_blanks(Draft *draft, Id mark);
