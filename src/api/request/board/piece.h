#pragma once

#include "api/board.h"

#include <sys/param.h>

/* The cells that share an id, which may or may not turn out to be a car. */
typedef struct {
    Id id;
    Cell first, last; /* the corners of the box around them */
    int cell_count;
    bool is_declared_vertical; /* one cell cannot show which way it lies */
    size_t item;               /* its index, in a form that is a list */
} Piece;

static inline Piece piece_without_cells(Id id, size_t item)
{
    return (Piece){id, .first = {LOT_MAX_SIDE, LOT_MAX_SIDE}, .last = {-1, -1}, .item = item};
}

static inline void piece_add_cell(Piece *piece, Cell cell)
{
    piece->cell_count++;
    piece->first = (Cell){MIN(piece->first.row, cell.row), MIN(piece->first.col, cell.col)};
    piece->last = (Cell){MAX(piece->last.row, cell.row), MAX(piece->last.col, cell.col)};
}

static inline bool piece_is_vertical(const Piece *piece)
{
    return piece->is_declared_vertical || piece->first.row < piece->last.row;
}

/* Whether it is a straight, unbroken line of two cells or more. */
static inline bool piece_is_car_shaped(const Piece *piece)
{
    const int height = piece->last.row - piece->first.row + 1;
    const int width = piece->last.col - piece->first.col + 1;
    return piece->cell_count >= 2 && MIN(height, width) == 1 && height * width == piece->cell_count;
}
