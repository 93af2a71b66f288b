/* Files of boards, one to a line among other words. */
#pragma once

#include "puzzles/lot/lot.h"

/* The words that have a car AA. The caller frees each, and the array. */
char **read_boards(const char *path, size_t *count);

/* Reads one as /solve does. */
Lot read_lot(const char *board);
