/* The `board` form. Its cells are first copied to the board's ground, as written; then each is
 * told apart as empty, a wall, the goal or part of a car. */
#include "api/request/board/blanks.h"
#include "api/request/board/cells.h"
#include "api/request/board/forms.h"
#include "api/request/value.h"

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
    if (json_array_size(cells) != (size_t)board->lot.cols)
        return refuse(draft->request, PROBLEM_INVALID_BOARD, &place,
                      "Row %d has %s but row 0 has %d. Make every row the same width.", row,
                      count_of((int64_t)json_array_size(cells), "cell").text, board->lot.cols);
    for (int col = 0; col < board->lot.cols; col++) {
        const Place item = place_item(&place, (size_t)col);
        if (!read_occupant(draft->request, json_array_get(cells, (size_t)col), &item,
                           &board->ground[row][col]))
            return false;
    }
    return true;
}

static bool read_id_rows(Draft *draft, const json_t *rows)
{
    draft->board->form = FORM_CELLS;
    if (!set_grid_size(draft, json_array_size(rows), json_array_size(json_array_get(rows, 0))))
        return false;
    for (int row = 0; row < draft->board->lot.rows; row++)
        if (!read_id_row(draft, json_array_get(rows, (size_t)row), row))
            return false;
    return true;
}

static char symbol_of(Id id)
{
    return (char)(id.kind == ID_STRING && id.text.size == 1 ? id.text.bytes[0] : '\0');
}

static bool is_blank(Id id)
{
    return id.text.size == 0 || id_is_zero(id) || text_is(id.text, " ");
}

/* What the ground holds by way of empty cells. */
typedef struct {
    const Id *marks[MARK_COUNT];
    const Id *blank, *zero;
} Gaps;

static Gaps find_gaps(const Board *board)
{
    Gaps gaps = {0};
    for (int row = board->lot.rows - 1; row >= 0; row--)
        for (int col = board->lot.cols - 1; col >= 0; col--) {
            const Id *id = &board->ground[row][col];
            const int rank = mark_ranks[(uint8_t)symbol_of(*id)];
            if (rank > 0)
                gaps.marks[rank - 1] = id;
            else if (is_blank(*id))
                *(id_is_zero(*id) ? &gaps.zero : &gaps.blank) = id;
        }
    return gaps;
}

static bool refuse_doubtful_mark(Draft *draft, const char *first, Id second)
{
    request_refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                   "The board marks empty cells with %s, so %s could be a car or a gap. Use one "
                   "mark for every empty cell, and another id for a car.",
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

/* Chooses what a cell shows once a car has left it. */
static bool choose_empty(Draft *draft, Id *empty)
{
    const Gaps gaps = find_gaps(draft->board);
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
    if (mark || gaps.blank)
        *empty = mark ? *mark : *gaps.blank;
    else
        *empty = id_of(text_of("."));
    return !mark || !gaps.blank || draft->board->form == FORM_CELLS || settle_blanks(draft, *empty);
}

static bool lay_car_cell(Draft *draft, Id id, Cell cell)
{
    Piece *piece = draft_find(draft, id.text);
    if (!piece && check_id_size(draft->request, id.text, &draft->place))
        piece = draft_add(draft, id, 0);
    if (!piece)
        return false;
    if (piece->id.kind != id.kind) {
        request_refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                       "The board has both %s and %s. Write each id as a number or as a string.",
                       id_name(piece->id).text, id_name(id).text);
        return draft_blame_cell(draft, cell);
    }
    if (symbol_of(id) == 'x')
        draft->x = piece;
    return draft_cover(draft, piece, cell);
}

static bool lay_cell(Draft *draft, Cell cell, Id empty)
{
    Id *ground = &draft->board->ground[cell.row][cell.col];
    const Id id = *ground;
    const char symbol = symbol_of(id);
    if (symbol == '@')
        return draft_mark_goal(draft, cell);
    if (symbol == '|' || symbol == '#') {
        draft_add_wall(draft, cell);
    } else if (!text_equals(id.text, empty.text) && !is_blank(id)) {
        *ground = empty;
        return lay_car_cell(draft, id, cell);
    }
    return true;
}

bool copy_grid(Draft *draft, const Value *board)
{
    const bool has_ids = json_is_array(json_array_get(board->json, 0));
    return has_ids ? read_id_rows(draft, board->json) : read_text_cells(draft, board);
}

bool read_grid(Draft *draft, const Value *board)
{
    Id empty;
    if (!copy_grid(draft, board) || !choose_empty(draft, &empty))
        return false;
    for (int row = 0; row < draft->board->lot.rows; row++)
        for (int col = 0; col < draft->board->lot.cols; col++)
            if (!lay_cell(draft, (Cell){row, col}, empty))
                return false;
    return true;
}
