/* Finds the rows of a board in text as people save it: among line ends of any kind, indentation,
 * a title, Markdown fences, or the other columns of a database line. */
#pragma once

#include "api/request/board/draft.h"
#include "api/request/line.h"

typedef struct {
    Text text;      /* trimmed, unless tabs part its cells */
    size_t number;  /* its line in text, from 1; its index in an array */
    unsigned holds; /* which separators are inside it */
} Row;

typedef struct {
    int count;
    Row of[MAX_LINES];
    char cell_separator; /* a tab, ';', ',', a space, or 0 for none */
    char row_separator;  /* a line end, '/', or 0 if all the cells are in one row here */
} Rows;

bool rows_from_text(Draft *draft, Text text, Rows *rows);
bool rows_from_array(Draft *draft, const json_t *array, Rows *rows);

/* The first separator of cells that the row holds, or 0. */
char row_separator_of(const Row *row);

/* Whether the text has several lines, and the first is a database line. */
bool is_database(Text text);
