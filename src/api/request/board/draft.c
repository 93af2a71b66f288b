#include "api/request/board/draft.h"

void draft_begin(Draft *draft, Request *request, Board *board, Place place)
{
    draft->request = request;
    draft->board = board;
    draft->place = place;
    draft->items_are_lines = false;
    draft->is_ragged = false;
    draft->has_heading = draft->rows_end_in_separator = false;
    draft->exit.is_marked = false;
    draft->stated = (Stated){0};
    draft->piece_count = 0;
    draft->x = NULL;
    memset(draft->by_byte, 0, sizeof draft->by_byte);
    memset(draft->owners, 0, sizeof draft->owners);
    board->lot = (Lot){.metric = fields_number(&request->fields, FIELD_METRIC, METRIC_MOVES)};
    board->has_goal = false;
    board->cell_separator = '\0';
}

static const char *advice_on_many_boards(const Draft *draft)
{
    return draft->request->call->is_command_line
               ? "In a file of several boards, put one on each line, or a blank line between grids."
               : "Send a file of several boards to /solve/batch.";
}

bool set_grid_size(Draft *draft, size_t rows, size_t cols)
{
    if (rows == 0 || cols == 0)
        return refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                      "The board has no cells. Give its rows, as in \"AA.B/...B/....\".");
    if (rows > LOT_MAX_SIDE || cols > LOT_MAX_SIDE)
        return refuse(
            draft->request, PROBLEM_TOO_LARGE, &draft->place,
            "The board is larger than %d by %d cells, which is the most that it may be. %s",
            LOT_MAX_SIDE, LOT_MAX_SIDE, advice_on_many_boards(draft));
    draft->board->lot.rows = (int)rows;
    draft->board->lot.cols = (int)cols;
    return true;
}

bool mark_odd_row(Draft *draft, int row)
{
    draft->is_ragged = true;
    for (int col = 0; col < draft->board->lot.cols; col++)
        problem_add_cell(&draft->request->problem, (Cell){row, col});
    return false;
}

Place draft_place_of(const Draft *draft, size_t item)
{
    return board_is_list(draft->board) && !draft->items_are_lines ? place_item(&draft->place, item)
                                                                  : draft->place;
}

bool draft_blame(Draft *draft, const Piece *piece)
{
    for (int row = piece->first.row; row <= piece->last.row; row++)
        for (int col = piece->first.col; col <= piece->last.col; col++)
            if (draft_owner(draft, (Cell){row, col}) == piece)
                draft_blame_cell(draft, (Cell){row, col});
    return false;
}

bool refuse_car_count(Draft *draft)
{
    return refuse(draft->request, PROBLEM_TOO_LARGE, &draft->place,
                  "The board has more than %d cars, which is the most that it may have.",
                  LOT_MAX_CARS);
}

bool refuse_many_boards(Draft *draft)
{
    return refuse(draft->request, PROBLEM_INVALID_BOARD, NULL,
                  "This looks like a database of several boards, so give one of them here. %s",
                  advice_on_many_boards(draft));
}

Piece *draft_find(Draft *draft, Text id)
{
    if (id.size == 1) {
        const int number = draft->by_byte[(uint8_t)id.bytes[0]];
        return number > 0 ? &draft->pieces[number - 1] : NULL;
    }
    for (int i = draft->piece_count - 1; i >= 0; i--)
        if (text_equals(draft->pieces[i].id.text, id))
            return &draft->pieces[i];
    return NULL;
}

Piece *draft_add(Draft *draft, Id id, size_t item)
{
    if (draft->piece_count > LOT_MAX_CARS) {
        refuse_car_count(draft);
        return NULL;
    }
    Piece *piece = &draft->pieces[draft->piece_count++];
    if (id.text.size == 1)
        draft->by_byte[(uint8_t)id.text.bytes[0]] = (uint8_t)draft->piece_count;
    *piece = piece_without_cells(id, item);
    return piece;
}

Piece *draft_add_listed(Draft *draft, Id id, size_t item)
{
    const Piece *twin = draft_find(draft, id.text);
    if (!twin)
        return draft_add(draft, id, item);
    const Place place = draft_place_of(draft, item);
    request_refuse(draft->request, PROBLEM_INVALID_BOARD, &place,
                   "%s %zu and %zu both have the id %s. Give each car its own.",
                   draft->items_are_lines ? "Lines" : "Items", twin->item, item, id_name(id).text);
    draft_blame(draft, twin);
    return NULL;
}

bool refuse_cover(Draft *draft, const Piece *piece, Cell cell)
{
    const Place place = draft_place_of(draft, piece->item);
    const Lot *lot = &draft->board->lot;
    if (!draft_holds(draft, cell)) {
        request_refuse(draft->request, PROBLEM_INVALID_BOARD, &place,
                       "Car %s reaches %s, off the grid of %d rows and %d columns. Both count "
                       "from 0.",
                       id_name(piece->id).text, cell_name(cell).text, lot->rows, lot->cols);
        return draft_blame(draft, piece);
    }
    const Piece *other = draft_owner(draft, cell);
    request_refuse(draft->request, PROBLEM_INVALID_BOARD, &place,
                   "Car %s overlaps %s at %s. A cell holds one car, once.", id_name(piece->id).text,
                   other == piece ? "itself" : say("car %s", id_name(other->id).text).text,
                   cell_name(cell).text);
    return draft_blame_cell(draft, cell);
}

bool draft_mark_goal(Draft *draft, Cell cell)
{
    Board *board = draft->board;
    if (board->has_goal && !cell_equals(board->goal, cell)) {
        request_refuse(draft->request, PROBLEM_INVALID_EXIT, &draft->place,
                       "There are two goals, at %s and at %s. Keep one.",
                       cell_name(board->goal).text, cell_name(cell).text);
        draft_blame_cell(draft, board->goal);
        return draft_blame_cell(draft, cell);
    }
    board->has_goal = true;
    board->goal = cell;
    return true;
}
