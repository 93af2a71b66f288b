/* A board while it is being read. Every form lays its cars on a draft a cell at a time, so the
 * rules of a valid board are in one place. */
#pragma once

#include "api/request/board/piece.h"
#include "api/request/request.h"

typedef struct {
    Request *request;
    Board *board;
    Place place;
    int piece_count;
    Piece pieces[LOT_MAX_CARS + 1];
    Piece *x; /* in a grid, the cells marked 'x', which are walls unless they are the target */

    /* 1 + the index of a piece, or 0: by cell, and by id if that is one byte. */
    uint8_t owners[LOT_MAX_SIDE][LOT_MAX_SIDE];
    uint8_t by_byte[UINT8_MAX + 1];
} Draft;

void draft_begin(Draft *draft, Request *request, Board *board, Place place);

/* For a form whose size shows in its cells. */
bool set_grid_size(Draft *draft, size_t rows, size_t cols);

/* The piece whose id has this text, or NULL. */
Piece *draft_find(Draft *draft, Text id);

/* A new piece with no cells; NULL if there are too many. */
Piece *draft_add(Draft *draft, Id id, size_t item);

/* The same for an item of a list, which must have an id of its own. */
Piece *draft_add_listed(Draft *draft, Id id, size_t item);

bool draft_cover(Draft *draft, Piece *piece, Cell cell);

static inline bool draft_holds(const Draft *draft, Cell cell)
{
    const Lot *lot = &draft->board->lot;
    return 0 <= cell.row && cell.row < lot->rows && 0 <= cell.col && cell.col < lot->cols;
}

static inline void draft_add_wall(Draft *draft, Cell cell)
{
    draft->board->lot.walls[cell.row] |= 1U << cell.col;
}

/* Sets the goal that the form itself marks with '@'. */
bool draft_mark_goal(Draft *draft, Cell cell);

/* The piece on a cell of the grid, or NULL. */
static inline const Piece *draft_owner(const Draft *draft, Cell cell)
{
    const int number = draft->owners[cell.row][cell.col];
    return number > 0 ? &draft->pieces[number - 1] : NULL;
}

/* Where a piece is in the request, given its `item`. */
Place draft_place_of(const Draft *draft, size_t item);

/* Always false. */
bool refuse_car_count(Draft *draft);

/* Adds the piece's cells to the problem. Always false. */
bool draft_blame(Draft *draft, const Piece *piece);

/* Adds one cell to the problem. Always false. */
static inline bool draft_blame_cell(Draft *draft, Cell cell)
{
    problem_add_cell(&draft->request->problem, cell);
    return false;
}
