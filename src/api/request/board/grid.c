/* The `board` form. Its cells are first copied to the board's ground, as written; then each is
 * told apart as empty, a wall, the goal or part of a car. */
#include "api/request/board/forms.h"
#include "api/request/board/margins.h"
#include "api/request/values.h"

#include <ctype.h>
#include <sys/param.h>

/* The marks for an empty cell, in order of precedence. The last is a car if the board holds any
 * other. */
enum { MARK_COUNT = 5 };
static const uint8_t mark_ranks[UINT8_MAX + 1] = {
    ['.'] = 1, ['_'] = 2, ['-'] = 3, ['0'] = 4, ['o'] = 5};

static bool read_id_row(Draft *draft, const json_t *cells, int row)
{
    const Place place = place_item(&draft->place, (size_t)row);
    Board *board = draft->board;
    if (!json_is_array(cells))
        return refuse_value(draft->request, cells, &place, "an array of ids, as the first row is");
    for (int col = 0; col < board->lot.cols; col++) {
        const Place item = place_item(&place, (size_t)col);
        const json_t *cell = json_array_get(cells, (size_t)col);
        board->ground[row][col] = id_of(text_of(""));
        if (cell && !read_occupant(draft->request, cell, &item, &board->ground[row][col]))
            return false;
    }
    return true;
}

static bool read_id_rows(Draft *draft, const json_t *rows)
{
    draft->board->form = FORM_CELLS;
    const size_t count = json_array_size(rows);
    const size_t width = json_array_size(json_array_get(rows, 0));
    size_t widest = width;
    size_t odd = 0;
    for (size_t row = 1; row < count; row++) {
        const size_t size = json_array_size(json_array_get(rows, row));
        widest = MAX(widest, MIN(size, LOT_MAX_SIDE));
        odd = odd == 0 && size != width ? row : odd;
    }
    if (!set_grid_size(draft, count, widest))
        return false;
    for (size_t row = 0; row < count; row++)
        if (!read_id_row(draft, json_array_get(rows, row), (int)row))
            return false;
    if (odd == 0)
        return true;
    const Place place = place_item(&draft->place, odd);
    request_refuse(draft->request, PROBLEM_INVALID_BOARD, &place,
                   "Row %zu has %s but row 0 has %zu. Make every row the same width.", odd,
                   count_of((int64_t)json_array_size(json_array_get(rows, odd)), "cell").text,
                   width);
    return mark_odd_row(draft, (int)odd);
}

static char symbol_of(Id id)
{
    return (char)(id.kind == ID_STRING && id.text.size == 1 ? id.text.bytes[0] : '\0');
}

static bool is_blank(Id id)
{
    return id.text.size == 0 || id_is_zero(id) || text_is(id.text, " ");
}

/* Bit `i` is set if row or column `i` holds anything. */
typedef struct {
    uint32_t rows, cols;
    int cell_count;
} Filled;

static Filled find_filled(const Board *board)
{
    Filled filled = {0};
    for (int row = 0; row < board->lot.rows; row++)
        for (int col = 0; col < board->lot.cols; col++)
            if (board->ground[row][col].text.size > 0) {
                filled.rows |= 1U << row;
                filled.cols |= 1U << col;
                filled.cell_count++;
            }
    return filled;
}

static void fill(Board *board, Id mark)
{
    for (int row = 0; row < board->lot.rows; row++)
        for (int col = 0; col < board->lot.cols; col++)
            if (board->ground[row][col].text.size == 0)
                board->ground[row][col] = mark;
}

/* For a table that has blank cells as well as a mark for empty ones. If the only blanks are whole
 * rows, or columns at the end, they are a spreadsheet's padding and are dropped. Otherwise they
 * are empty cells, and are given the mark. */
static bool settle_blanks(Draft *draft, Id mark)
{
    Board *board = draft->board;
    const Filled filled = find_filled(board);
    const int rows = __builtin_popcount(filled.rows);
    const int cols = __builtin_popcount(filled.cols);
    if (filled.cell_count < rows * cols || rows == 1 || cols == 1) {
        fill(board, mark);
        return true;
    }
    if (filled.cols & (filled.cols + 1))
        return refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                      "All of column %d is blank while the other empty cells hold %s, so it may "
                      "not be part of the board. Remove it, or fill it with %s.",
                      __builtin_ctz(~filled.cols), id_name(mark).text, id_name(mark).text);
    if (draft->exit.is_marked && !direction_is_vertical(draft->exit.side))
        draft->exit.line = __builtin_popcount(filled.rows & ((1U << draft->exit.line) - 1));
    for (int row = 0, kept = 0; row < board->lot.rows; row++)
        if (filled.rows >> row & 1)
            memmove(board->ground[kept++], board->ground[row], (size_t)cols * sizeof(Id));
    return set_grid_size(draft, (size_t)rows, (size_t)cols);
}

/* What the ground holds by way of empty cells. */
typedef struct {
    const Id *marks[MARK_COUNT];
    const Id *blank, *zero;
} Gaps;

/* A named target is a car, whatever it is called. */
static Text named_target(const Draft *draft)
{
    const Fields *fields = &draft->request->fields;
    return fields_have(fields, FIELD_TARGET) ? fields->of[FIELD_TARGET].id.text : text_of("");
}

static Gaps find_gaps(const Board *board, Text target)
{
    Gaps gaps = {0};
    for (int row = board->lot.rows - 1; row >= 0; row--)
        for (int col = board->lot.cols - 1; col >= 0; col--) {
            const Id *id = &board->ground[row][col];
            const int rank = mark_ranks[(uint8_t)symbol_of(*id)];
            if ((rank == 0 && !is_blank(*id)) || (target.size > 0 && text_equals(id->text, target)))
                continue;
            if (rank > 0)
                gaps.marks[rank - 1] = id;
            else
                *(id_is_zero(*id) ? &gaps.zero : &gaps.blank) = id;
        }
    return gaps;
}

static bool refuse_doubtful_mark(Draft *draft, const char *first, Id second)
{
    request_refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                   "The board marks empty cells with %s, so %s could be a car or a gap. Use one "
                   "mark for every empty cell, and another id for a car unless `target` names it.",
                   first, id_name(second).text);
    for (int row = 0; row < draft->board->lot.rows; row++)
        for (int col = 0; col < draft->board->lot.cols; col++)
            if (symbol_of(draft->board->ground[row][col]) == symbol_of(second))
                draft_blame_cell(draft, (Cell){row, col});
    return false;
}

/* Whether the mark is a letter or a digit, and its cells have a car's shape. */
static bool looks_like_a_car(const Board *board, Id mark)
{
    const char symbol = symbol_of(mark);
    Piece piece = piece_without_cells(mark, 0);
    for (int row = 0; row < board->lot.rows; row++)
        for (int col = 0; col < board->lot.cols; col++)
            if (symbol_of(board->ground[row][col]) == symbol)
                piece_add_cell(&piece, (Cell){row, col});
    return (symbol == 'o' || symbol == '0') && piece_is_car_shaped(&piece);
}

static int count_symbol(const Board *board, char symbol)
{
    int count = 0;
    for (int row = 0; row < board->lot.rows; row++)
        for (int col = 0; col < board->lot.cols; col++)
            count += symbol_of(board->ground[row][col]) == symbol;
    return count;
}

static bool has_side_bars(const Board *board)
{
    const int last = board->lot.cols - 1;
    for (int row = 0; row < board->lot.rows; row++)
        if (symbol_of(board->ground[row][0]) != '|' || symbol_of(board->ground[row][last]) != '|')
            return false;
    return board->lot.rows > 2 && count_symbol(board, '|') == 2 * board->lot.rows;
}

/* Some people write a wall's marks for other things, and would be told that there is no way out. */
static bool check_walls_are_meant(Draft *draft, bool has_gaps)
{
    enum { MANY = 6 };
    const Board *board = draft->board;
    const char *doubt = NULL;
    if (!has_gaps && count_symbol(board, 'x') >= MANY)
        doubt = "The board has no empty cell and many an 'x', which is a wall. Write '.' for an "
                "empty cell and '#' for a wall.";
    else if (!has_gaps && count_symbol(board, '#') >= MANY)
        doubt = "The board has no empty cell and many a '#', which is a wall. Write '.' for an "
                "empty cell.";
    else if (has_side_bars(board))
        doubt = "Each row has a '|' at both ends, and '|' is a wall. Remove them if they are only "
                "a frame, or write '#' for a wall.";
    else if (is_walled_in(board))
        doubt = "The board is ringed by walls that have no opening. Mark the exit in them with '@' "
                "or an arrow, or remove them if they are only a frame.";
    return !doubt || draft->exit.is_marked ||
           draft->request->fields.given & FIELDS(FIELD_GOAL, FIELD_EXIT) ||
           count_symbol(board, '@') ||
           refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place, "%s", doubt);
}

/* Where every empty cell is blank, so is the row that a spreadsheet leaves under a title, and so is
 * what follows a stray separator at the end of each row. */
static bool check_blanks_are_cells(Draft *draft)
{
    const Lot *lot = &draft->board->lot;
    if (draft->rows_end_in_separator && lot->cols == lot->rows + 1)
        return refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                      "Each row ends in a separator, so the board could be %d or %d cells wide. "
                      "Remove those separators, or write '.' in every empty cell.",
                      lot->rows, lot->cols);
    return !draft->has_heading || find_filled(draft->board).rows & 1 ||
           refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                  "The top row is blank, so it could be a row of empty cells or part of the "
                  "heading. Write '.' in every empty cell, or remove the heading.");
}

/* Chooses what a cell shows once a car has left it. */
static bool choose_empty(Draft *draft, Id *empty)
{
    const Gaps gaps = find_gaps(draft->board, named_target(draft));
    const Id *mark = NULL;
    for (int rank = 0; rank < MARK_COUNT - 1; rank++) {
        if (mark && gaps.marks[rank])
            return refuse_doubtful_mark(draft, id_name(*mark).text, *gaps.marks[rank]);
        mark = mark ? mark : gaps.marks[rank];
    }
    mark = mark ? mark : gaps.zero;
    mark = mark ? mark : gaps.marks[MARK_COUNT - 1];
    if (mark && mark != gaps.zero && (gaps.blank || gaps.zero) &&
        looks_like_a_car(draft->board, *mark))
        return refuse_doubtful_mark(draft, gaps.blank ? "blanks" : "the number 0", *mark);
    if (!check_walls_are_meant(draft, mark || gaps.blank))
        return false;
    if (!mark && gaps.blank && !check_blanks_are_cells(draft))
        return false;
    if (mark || gaps.blank)
        *empty = mark ? *mark : *gaps.blank;
    else
        *empty = id_of(text_of("."));
    return !mark || !gaps.blank || draft->board->form == FORM_CELLS || settle_blanks(draft, *empty);
}

/* For the first cell of a car, or one whose id is not a single byte. */
static Piece *find_or_add(Draft *draft, Id id, Cell cell)
{
    Piece *piece = draft_find(draft, id.text);
    if (!piece && check_id_size(draft->request, id.text, &draft->place))
        piece = draft_add(draft, id, 0);
    if (piece && piece->id.kind != id.kind) {
        request_refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                       "The board has both %s and %s. Write each id as a number or as a string.",
                       id_name(piece->id).text, id_name(id).text);
        draft_blame_cell(draft, cell);
        return NULL;
    }
    if (symbol_of(id) == 'x')
        draft->x = piece;
    return piece;
}

static bool lay_cell(Draft *draft, Cell cell, const Id *empty, Text target)
{
    Id *ground = &draft->board->ground[cell.row][cell.col];
    const char symbol = symbol_of(*ground);
    const int known = draft->by_byte[(uint8_t)symbol];
    Piece *piece = known ? &draft->pieces[known - 1] : NULL;
    if (!piece || piece->id.kind != ID_STRING) {
        const bool is_target = target.size > 0 && text_equals(ground->text, target);
        if (!is_target && (text_equals(ground->text, empty->text) || is_blank(*ground)))
            return true;
        if (!is_target && symbol == '@')
            return draft_mark_goal(draft, cell);
        if (!is_target && (symbol == '|' || symbol == '#')) {
            draft_add_wall(draft, cell);
            return true;
        }
        piece = find_or_add(draft, *ground, cell);
    }
    *ground = *empty;
    return piece && draft_cover(draft, piece, cell);
}

bool copy_grid(Draft *draft, const Value *board)
{
    const bool has_ids = json_is_array(json_array_get(board->json, 0));
    return has_ids ? read_id_rows(draft, board->json) : read_text_cells(draft, board);
}

/* A rule of '=' or a margin of '>' has a car's shape, and a rule of '*' would even be the target.
 */
static bool check_rules(Draft *draft, Text target)
{
    const Lot *lot = &draft->board->lot;
    const bool has_letter_target =
        draft_find(draft, text_of("A")) || draft_find(draft, text_of("X"));
    for (const Piece *piece = draft->pieces; piece < draft->pieces + draft->piece_count; piece++) {
        const char symbol = symbol_of(piece->id);
        if (piece->cell_count != (piece_is_vertical(piece) ? lot->rows : lot->cols) ||
            piece->cell_count < 3 || !ispunct((uint8_t)symbol) || !piece_is_car_shaped(piece) ||
            text_equals(piece->id.text, target) || (symbol == '*' && !has_letter_target))
            continue;
        request_refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                       "%s fills a whole %s, so it looks like a rule or a margin and not a car. "
                       "Remove it, or give the car a letter.",
                       id_name(piece->id).text, piece_is_vertical(piece) ? "column" : "row");
        return draft_blame(draft, piece);
    }
    return true;
}

bool read_grid(Draft *draft, const Value *board)
{
    Id empty;
    if (!copy_grid(draft, board) || !choose_empty(draft, &empty) || !place_exit(draft))
        return false;
    const Text target = named_target(draft);
    for (int row = 0; row < draft->board->lot.rows; row++)
        for (int col = 0; col < draft->board->lot.cols; col++)
            if (!lay_cell(draft, (Cell){row, col}, &empty, target))
                return false;
    return (draft->board->form != FORM_TEXT || check_rules(draft, target)) &&
           check_stated_size(draft);
}
