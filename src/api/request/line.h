/* One line of text: its cells, and what it seems to be. The reader of a board and the splitter of a
 * batch both judge lines here, so that they agree. */
#pragma once

#include "api/board.h"
#include "api/request/pool.h"

/* What people write in an empty cell. */
#define GAP_MARKS "._-0o"

enum { MAX_GRID_CELLS = LOT_MAX_SIDE * LOT_MAX_SIDE };

/* Room for a table of the most cars, and for lines that turn out not to be rows. */
enum { MAX_LINES = LOT_MAX_CARS + LOT_MAX_SIDE };

enum {
    HOLDS_TAB = 1 << 0,
    HOLDS_SEMICOLON = 1 << 1,
    HOLDS_COMMA = 1 << 2,
    HOLDS_SPACE = 1 << 3,
    HOLDS_SLASH = 1 << 4,
    HOLDS_OUTER_TAB = 1 << 5, /* which is indentation, or else beside a blank cell */
};

/* Which separators the text holds. */
unsigned survey(Text text);

/* The one that parts cells: a tab, ';', ',' or a space, in that order; or 0 for none. */
char first_separator(unsigned holds);

static inline char separator_of(Text line)
{
    return first_separator(survey(line));
}

typedef struct {
    Text text; /* trimmed, unless tabs part its cells */
    Text indent;
    size_t number;  /* its line in text, from 1; its index in an array */
    unsigned holds; /* which separators are inside it */
} Row;

typedef struct {
    int count;
    Row of[MAX_LINES];
    char cell_separator; /* a tab, ';', ',', a space, or 0 for none */
    char row_separator;  /* a line end, '/', or 0 if all the cells are in one row here */
} Rows;

unsigned held_by(const Rows *rows);
void drop_row(Rows *rows, int index);

/* The index of the first of the values that occur most often. */
int most_usual(const int *values, int count);

/* Takes a line off the front, whether it ends in LF, CRLF or CR. */
Text take_any_line(Text *text);

int count_characters(Text text);

/* Stores at most `room` cells, trimmed but still in any quotes, and returns how many there are;
 * or `room + 1` if there are more. Without a separator a cell is one code point. */
int split_cells(Text row, char separator, Text *cells, int room);

/* How many cells there are, up to one more than the largest board has. */
int count_cells(Text row, char separator);

/* Takes off a spreadsheet's quotes, if the cell has them. False if memory runs out. */
bool unquote(Text *cell, Pool *pool);

/* The same for text that holds no other quote, which needs no memory. */
Text without_quotes(Text text);

bool cell_is_gap_or_wall(Text cell);

/* The first of the cells that is `name`, whatever its case and quotes; or -1. */
int find_column(const Text *cells, int count, const char *name);

/* Tables. Columns past the most are ignored. */
enum { MAX_COLUMNS = 64 };

/* As `separator_of`, but Markdown's '|' comes first. */
char separator_in_table(Text header);
int split_columns(Text line, char separator, Text *cells);

/* The columns of a table of cars: its id, row, column, length and orientation. */
enum { CAR_COLUMN_COUNT = 5, MOST_COLUMN_NAMES = 4 };
extern const char *const car_column_names[CAR_COLUMN_COUNT][MOST_COLUMN_NAMES];

/* Stores where each is among the cells, or -1, and returns how many it found. */
int find_car_columns(const Text *cells, int count, int *columns);
bool is_header_of_cars(Text line);

/* The board of a line such as "60 IBBxoo... 2332", whose other columns are numbers. */
bool unwrap_database_line(Text *line);

/* Of the smallest square that holds so many cells. */
int side_of_square(int count);

/* Whether a trimmed line, laid out as a board by itself, has cars and no stray cell. A row that a
 * vertical car crosses has one, and so have words. */
bool line_holds_whole_cars(Text line);

/* Whether a trimmed line can only be a board by itself, and not one row of a grid. */
bool line_is_board(Text line);

/* Whether a line is a title or a comment, which it is only if it cannot be a mistyped row.
 * `model` is a row of the grid; `above` and `below` are the line's neighbours, or empty. */
bool line_is_remark(Text line, Text model, Text above, Text below);

/* Whether a trimmed line can only be a row of a grid: it has gaps and cars, and no stray cell. */
bool line_is_row(Text line, Text above, Text below);

/* Whether a trimmed line is Markdown's fence, or the quotes around a Python string of many lines.
 */
bool line_is_fence(Text line);

/* Whether a line of a table holds only blank cells, or Markdown's rule or fence. */
bool line_is_filler(Text line);

/* The option that a trimmed line such as "target: B" or "Exit on the left" sets, or NULL. To skip
 * it as a title would be to solve another puzzle. */
const char *line_option(Text line);

/* Whether it holds nothing but the separators of a spreadsheet's row as wide as the other line. */
bool line_is_blank_row(Text line, Text other);
