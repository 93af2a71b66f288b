/* A state in the `cars` or the `state` form. */
#pragma once

#include "api/board.h"
#include "api/reply/buffer.h"

/* Where the state that was last written lies, and each car's item within it. */
typedef struct {
    size_t start, size;
    struct {
        size_t start, end;
        int index; /* in the list */
    } items[LOT_MAX_CARS];
} ListStencil;

void add_list(Buffer *out, const Board *board, const Positions *positions, ListStencil *stencil);

/* The state that a slide makes of the last. */
void add_next_list(Buffer *out, const Board *board, Slide slide, ListStencil *stencil);

/* One item of the `cars` form. */
void put_car(Buffer *out, const Board *board, int car, int position, Text orientation);
