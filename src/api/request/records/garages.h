/* Finds where a garage ends in a file of them. The rules for boards do not fit: a floor may be of
 * any size, '#' is a pillar, and a garage may be two grids. */
#pragma once

#include "api/request/records/scanner.h"

/* Takes the lines of one garage. */
void take_garage(Scanner *scanner, BatchRecord *record);

/* Whether the trimmed line that was just taken is a comment, and not a row that starts with a
 * pillar. `above` is the row above it, or empty. */
bool is_comment_on_garage(Scanner *scanner, Text line, Text above);

/* Whether the next line that is not blank has a label that belongs to the garage above it. */
bool label_follows(Scanner *scanner);
