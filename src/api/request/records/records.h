/* Cuts a file of many puzzles into records, one for each. A record is a line, a run of lines that
 * make one puzzle, an item of a JSON array, or a row of a table with a `board` column.
 *
 * It takes no memory, and works on the start of a file as well as on all of it. */
#pragma once

#include "api/request/records/record.h"

Records records_of(Text text, bool has_more);

/* False, with no record taken, if none is left or the next one is incomplete. */
bool records_next(Records *records, BatchRecord *record);
