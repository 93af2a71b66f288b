#include "api/request/board/finish.h"

#include "api/request/board/goal.h"
#include "api/request/board/target.h"

static bool check_shape(Draft *draft, const Piece *piece)
{
    const BoardForm form = draft->board->form;
    if (form == FORM_CARS || piece_is_car_shaped(piece))
        return true;
    const char *fault = "is bent or scattered";
    if (piece->cell_count < 2)
        fault = piece->cell_count == 1 ? "has only one cell" : "has no cells";
    else if (piece->first.row == piece->last.row || piece->first.col == piece->last.col)
        fault = "has a gap";
    const Place place = draft_place_of(draft, piece->item);
    request_refuse(draft->request, PROBLEM_INVALID_BOARD, &place,
                   "Car %s%s %s. A car is two or more cells in a straight, unbroken line, with an "
                   "id of its own%s.",
                   id_name(piece->id).text,
                   piece->cell_count ? say(", from %s,", cell_name(piece->first).text).text : "",
                   fault, form == FORM_PAIRS ? "" : "; an empty cell is '.' and a wall is '#'");
    return draft_blame(draft, piece);
}

static bool check_walls(Draft *draft)
{
    const Lot *lot = &draft->board->lot;
    for (int row = 0; row < lot->rows; row++)
        for (uint32_t walls = lot->walls[row]; walls; walls &= walls - 1) {
            const Cell cell = {row, __builtin_ctz(walls)};
            const Piece *piece = draft_owner(draft, cell);
            if (!piece)
                continue;
            const Place place = draft_place_of(draft, piece->item);
            request_refuse(draft->request, PROBLEM_INVALID_BOARD, &place,
                           "Car %s is on the wall at %s. Move it%s.", id_name(piece->id).text,
                           cell_name(cell).text,
                           draft->board->form == FORM_PAIRS
                               ? ", and note that `n` counts the ring of walls"
                               : " or the wall");
            return draft_blame_cell(draft, cell);
        }
    return true;
}

/* Until now the ground under 'x' was empty, as under any car. */
static void turn_into_walls(Draft *draft, const Piece *piece)
{
    for (int row = piece->first.row; row <= piece->last.row; row++)
        for (int col = piece->first.col; col <= piece->last.col; col++)
            if (draft_owner(draft, (Cell){row, col}) == piece) {
                draft_add_wall(draft, (Cell){row, col});
                draft->board->ground[row][col] = piece->id;
            }
}

/* The order of the ids becomes the order of independent moves. */
static bool add_cars_in_order(Draft *draft, const Piece *target)
{
    const Piece *sorted[LOT_MAX_CARS + 1];
    int count = 0;
    for (const Piece *piece = draft->pieces; piece < draft->pieces + draft->piece_count; piece++) {
        if (piece == draft->x && piece != target)
            continue;
        int at = count++;
        for (; at > 0 && id_precedes(&piece->id, &sorted[at - 1]->id); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = piece;
    }
    if (count > LOT_MAX_CARS)
        return refuse_car_count(draft);

    Board *board = draft->board;
    board->lot.car_count = count;
    for (int car = 0; car < count; car++) {
        const Piece *piece = sorted[car];
        const bool vertical = piece_is_vertical(piece);
        board->lot.cars[car] =
            (Car){vertical, vertical ? piece->first.col : piece->first.row, piece->cell_count};
        board->lot.start.of[car] = vertical ? piece->first.row : piece->first.col;
        board->ids[car] = piece->id;
        if (board_is_list(board))
            board->listed_cars[piece - draft->pieces] = car;
        if (piece == target)
            board->lot.target = car;
    }
    return true;
}

bool draft_finish(Draft *draft)
{
    for (int i = 0; i < draft->piece_count; i++)
        if (&draft->pieces[i] != draft->x && !check_shape(draft, &draft->pieces[i]))
            return false;
    const Piece *target = check_walls(draft) ? choose_target(draft) : NULL;
    if (!target || !check_shape(draft, target))
        return false;
    if (draft->x && draft->x != target)
        turn_into_walls(draft, draft->x);
    return add_cars_in_order(draft, target) && settle_goal(draft, target);
}
