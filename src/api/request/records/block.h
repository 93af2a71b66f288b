/* Finds where a puzzle of several lines ends: a grid with its headings, a table of cars, or a
 * Python literal. */
#pragma once

#include "api/request/records/scanner.h"

/* Takes the lines of one puzzle. If they turn out to be a record each, or to lead up to a table, it
 * notes that and returns false. */
bool take_block(Scanner *scanner, BatchRecord *record);
