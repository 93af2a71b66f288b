/* Splits one row of text into cells. */
#pragma once

#include "api/board.h"
#include "api/request/pool.h"

/* Stores at most `room` cells, trimmed but still in any quotes, and returns how many there are;
 * or `room + 1` if there are more. Without a separator a cell is one code point. */
int split_cells(Text row, char separator, Text *cells, int room);

/* Takes off a spreadsheet's quotes, if the cell has them. False if memory runs out. */
bool unquote(Text *cell, Pool *pool);
