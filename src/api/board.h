/* A lot as the caller knows it: with ids for its cars, and the form to write its states in. */
#pragma once

#include "api/id.h"
#include "puzzles/lot/lot.h"

enum { BOARD_DEFAULT_SIDE = 6 };

typedef enum { LEFT, RIGHT, UP, DOWN } Direction;

extern const char *const direction_names[]; /* ends in NULL */

typedef enum {
    FORM_TEXT,
    FORM_ROWS,  /* an array of strings */
    FORM_CELLS, /* an array of arrays of ids */
    FORM_CARS,
    FORM_PAIRS,
} BoardForm;

/* It is large, so it is never cleared: only what its size and form call for is set. */
typedef struct {
    Lot lot;
    Id ids[LOT_MAX_CARS]; /* in ascending order, as the lot's cars are */
    bool has_goal;
    Cell goal;
    Direction exit; /* if it has no goal */
    BoardForm form;

    /* The forms that are grids. */
    char cell_separator, row_separator;    /* of text; either may be 0, for none */
    Id ground[LOT_MAX_SIDE][LOT_MAX_SIDE]; /* what each cell shows while no car is on it */

    /* The forms that are lists, in the order of the list. */
    uint8_t listed_cars[LOT_MAX_CARS];
    Text listed_orientations[LOT_MAX_CARS];
} Board;

static inline bool board_is_list(const Board *board)
{
    return board->form == FORM_CARS || board->form == FORM_PAIRS;
}

/* Whether spreadsheets may put quotes around the cells that this separator parts. */
static inline bool separator_has_quotes(char separator)
{
    return separator != '\0' && separator != ' ';
}

static inline bool direction_is_vertical(Direction direction)
{
    return direction == UP || direction == DOWN;
}

/* 1 towards higher rows and columns, otherwise -1. */
static inline int direction_sign(Direction direction)
{
    return direction == RIGHT || direction == DOWN ? 1 : -1;
}

static inline Direction direction_along(bool vertical, int sign)
{
    return (vertical ? UP : LEFT) + (sign >= 0);
}

/* The change in cell index of one step. */
static inline int direction_delta(Direction direction, const Lot *lot)
{
    return direction_sign(direction) * (direction_is_vertical(direction) ? lot->cols : 1);
}

static inline bool cell_equals(Cell a, Cell b)
{
    return a.row == b.row && a.col == b.col;
}

static inline const char *orientation_name(bool vertical)
{
    return vertical ? "vertical" : "horizontal";
}

/* The car whose id has this text, or -1. */
int board_find_car(const Board *board, Text id);

/* "row 2, column 5" */
Sentence cell_name(Cell cell);
