/* Tells a blank line between two grids from a stray one inside a grid.
 *
 * Each car of a board has an id of its own, while the boards of a file use the same ids again, if
 * only for the target. So rows that repeat a car begin another grid, and other rows go on with this
 * one. Where the ids allow either, a square grid wins; failing that, it is not for us to guess. */
#pragma once

#include "api/request/line.h"

/* A bit for each of the `ids` below. */
__extension__ typedef unsigned __int128 IdSet;

enum { MAX_STACKED_ROWS = 2 * LOT_MAX_SIDE, LONGEST_EXIT_MARK = sizeof "-->" - 1 };

/* Rows of one width, in paragraphs. */
typedef struct {
    char separator;
    int width, count;
    int paragraph; /* where the last begins */
    struct {
        IdSet cars;
        IdSet crossing; /* the vertical cars that reach down into it */
        bool begins_paragraph;
        bool has_target; /* by a customary name, or by a mark at the exit */
    } rows[MAX_STACKED_ROWS];
    int id_count;
    Text ids[LOT_MAX_CARS];
    IdSet last_row[LOT_MAX_SIDE]; /* the car in each cell, if it could be vertical */
} RowStack;

void stack_begin(RowStack *stack, char separator, int width);

/* False, with nothing added, if the line is no such row or the stack is full. */
bool stack_add(RowStack *stack, Text line, bool begins_paragraph);

/* Whether the last paragraph names a car of the rows above it again. */
bool stack_repeats_a_car(const RowStack *stack);

/* How many of the rows make the first grid. */
int stack_first_grid(const RowStack *stack, bool *is_doubtful);
