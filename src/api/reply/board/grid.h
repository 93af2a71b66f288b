/* A state in the `board` form: as text, rows or cells. */
#pragma once

#include "api/board.h"
#include "api/reply/buffer.h"

enum { NO_CAR = UINT8_MAX };

/* Which car is on each cell. */
typedef struct {
    uint8_t at[LOT_MAX_SIDE][LOT_MAX_SIDE];
} CarMap;

void map_cars(const Lot *lot, const Positions *positions, CarMap *map);

/* Where the state that was last written lies. The rest holds only if it is regular. */
typedef struct {
    bool is_regular; /* every cell is one byte, written in the same way */
    size_t start, size;
    uint16_t offsets[LOT_MAX_SIDE][LOT_MAX_SIDE];
} GridStencil;

/* Clears `is_regular` if it is not so, and never sets it: a car may hide the odd cell. */
void add_grid(Buffer *out, const Board *board, const Positions *positions, GridStencil *stencil);

/* The state that a slide makes of a regular one. */
void add_next_grid(Buffer *out, const Board *board, Slide slide, GridStencil *stencil);
