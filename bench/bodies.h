/* Request bodies, which last until `client_forget`. */
#pragma once

#include "puzzles/lot/answer.h"
#include "search/random.h"

/* All but `as_cars` are for a lot whose target is car 0, and leaves on the right. */
typedef const char *LotWriter(const Lot *lot);
LotWriter as_text, as_spreadsheet, as_cells, as_python, as_table, as_pairs, as_cars;

/* For /check: the board with a shortest solution, as text. */
LotWriter with_solution;

typedef enum { NUMBERED_CARS, NAMED_CARS, TEN_KINDS_OF_CAR } Fleet;

const char *shuffled_garage(Random *random, int spots, Fleet fleet);

/* A sliding-tile puzzle, after a random walk of the gap that never turns straight back. */
const char *scrambled_tiles(Random *random, int side, int moves);
