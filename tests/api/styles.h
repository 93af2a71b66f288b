/* Random lots, written in every form by code that shares nothing with the readers. */
#pragma once

#include "api/ask.h"
#include "support/lots.h"

typedef enum { SLASHES, LINES, SPACES, COMMAS, TABS, ROWS, CELLS, CARS, PAIRS, STYLE_COUNT } Style;

/* A lot in a ring of walls, which is open at the goal, so that every form can hold it. */
typedef struct {
    Lot lot;
    Cell goal;
    int optimum; /* by the naive search */
} Puzzle;

Puzzle puzzle_of_at_least(Random *random, int optimum);

/* A new reference. */
json_t *id_for(Style style, int car);

/* The field that holds a state of this style. */
const char *field_of(Style style);

/* These two are kept. */
json_t *write_state(const Puzzle *puzzle, const Positions *positions, Style style);
json_t *write_request(const Puzzle *puzzle, Style style);
