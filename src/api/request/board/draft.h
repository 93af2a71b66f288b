/* A board while it is being read. Every form lays its cars on a draft a cell at a time, so the
 * rules of a valid board are in one place. */
#pragma once

#include "api/board.h"
#include "api/request/values.h"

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

typedef struct {
    bool is_marked;
    Direction side;
    int line; /* the row or column that it ends */
} ExitMark;

enum { MOST_STATED = 3 };

/* The numbers above a grid: its size, and perhaps a count of cars. */
typedef struct {
    int count;
    int numbers[MOST_STATED];
} Stated;

typedef struct {
    Request *request;
    Board *board;
    Place place;
    bool items_are_lines; /* of a table in text, which no JSON pointer can name */
    bool is_ragged;       /* its rows were copied, the short ones padded with blanks, and refused */
    bool has_heading;     /* a title or a header above the grid */
    bool rows_end_in_separator;
    ExitMark exit;
    Stated stated;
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

/* Adds a row that is not as wide as the others to the refusal just made. Always false. */
bool mark_odd_row(Draft *draft, int row);

/* The piece whose id has this text, or NULL. */
Piece *draft_find(Draft *draft, Text id);

/* A new piece with no cells; NULL if there are too many. */
Piece *draft_add(Draft *draft, Id id, size_t item);

/* The same for an item of a list, which must have an id of its own. */
Piece *draft_add_listed(Draft *draft, Id id, size_t item);

static inline bool draft_holds(const Draft *draft, Cell cell)
{
    const Lot *lot = &draft->board->lot;
    return 0 <= cell.row && cell.row < lot->rows && 0 <= cell.col && cell.col < lot->cols;
}

/* For a cell that is off the grid or taken. Always false. */
bool refuse_cover(Draft *draft, const Piece *piece, Cell cell);

static inline bool draft_cover(Draft *draft, Piece *piece, Cell cell)
{
    if (!draft_holds(draft, cell) || draft->owners[cell.row][cell.col])
        return refuse_cover(draft, piece, cell);
    draft->owners[cell.row][cell.col] = (uint8_t)(piece - draft->pieces + 1);
    piece_add_cell(piece, cell);
    return true;
}

static inline void draft_add_wall(Draft *draft, Cell cell)
{
    draft->board->lot.walls[cell.row] |= 1U << cell.col;
}

/* Sets the goal that the form itself marks. */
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
bool refuse_many_boards(Draft *draft);

/* Adds the piece's cells to the problem. Always false. */
bool draft_blame(Draft *draft, const Piece *piece);

/* Adds one cell to the problem. Always false. */
static inline bool draft_blame_cell(Draft *draft, Cell cell)
{
    problem_add_cell(&draft->request->problem, cell);
    return false;
}

/* Checks the cars, settles the target and the goal, and completes the board. */
bool draft_finish(Draft *draft);

/* The piece that the request names or that convention points to. NULL rather than a guess. */
const Piece *choose_target(Draft *draft);
