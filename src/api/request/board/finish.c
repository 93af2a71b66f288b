#include "api/request/board/draft.h"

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

/* Integers by value, then strings by their bytes. */
static bool id_precedes(const Id *a, const Id *b)
{
    if (a->kind != b->kind)
        return a->kind < b->kind;
    if (a->text.size == 1 && b->text.size == 1)
        return (uint8_t)a->text.bytes[0] < (uint8_t)b->text.bytes[0];
    /* Of two integers of one sign, the longer is further from 0. */
    const bool is_negative = a->kind == ID_NUMBER && a->text.bytes[0] == '-';
    if (a->kind == ID_NUMBER && is_negative != (b->text.bytes[0] == '-'))
        return is_negative;
    if (a->kind == ID_NUMBER && a->text.size != b->text.size)
        return (a->text.size < b->text.size) != is_negative;
    for (size_t i = 0; i < a->text.size && i < b->text.size; i++)
        if (a->text.bytes[i] != b->text.bytes[i])
            return ((uint8_t)a->text.bytes[i] < (uint8_t)b->text.bytes[i]) != is_negative;
    return a->text.size < b->text.size;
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

static Sentence line_name(Car car)
{
    return say("%s %d", car.vertical ? "column" : "row", car.line);
}

static bool refuse_exit(Draft *draft, const Piece *target, Field field, const char *detail)
{
    const Fields *fields = &draft->request->fields;
    const Place place = fields_have(fields, field) ? fields_place(fields, field) : draft->place;
    request_refuse(draft->request, PROBLEM_INVALID_EXIT, &place, "%s", detail);
    if (draft->board->has_goal && draft_holds(draft, draft->board->goal))
        draft_blame_cell(draft, draft->board->goal);
    return draft_blame(draft, target);
}

/* The last cell of the target's line in the direction of the exit. */
static bool find_exit(Draft *draft, const Piece *target, Cell *edge)
{
    Board *board = draft->board;
    const Car car = board->lot.cars[board->lot.target];
    board->exit = fields_number(&draft->request->fields, FIELD_EXIT, RIGHT);
    if (direction_is_vertical(board->exit) != car.vertical)
        return refuse_exit(draft, target, FIELD_EXIT,
                           say("The target %s is %s, so `exit` must be %s.",
                               id_name(target->id).text, orientation_name(car.vertical),
                               car.vertical ? "'up' or 'down'" : "'left' or 'right'")
                               .text);
    const int length = lot_line_length(&board->lot, car);
    *edge = car_cell(car, direction_sign(board->exit) < 0 ? 0 : length - 1);
    return true;
}

static bool check_goal(Draft *draft, const Piece *target)
{
    const Board *board = draft->board;
    const Car car = board->lot.cars[board->lot.target];
    const Cell goal = board->goal;
    Sentence fault;
    Cell edge = goal;
    if (fields_have(&draft->request->fields, FIELD_EXIT) && !find_exit(draft, target, &edge))
        return false;

    if (!draft_holds(draft, goal))
        fault = say("is off the grid. Rows and columns count from 0, and the target never leaves");
    else if ((car.vertical ? goal.col : goal.row) != car.line ||
             (draft->exit.is_marked && direction_is_vertical(draft->exit.side) != car.vertical))
        fault = say("is out of reach of the target %s, which slides along %s. Put it there%s",
                    id_name(target->id).text, line_name(car).text,
                    board->form == FORM_PAIRS ? " with an '@' pair" : ", or set `target`");
    else if (lot_has_wall(&board->lot, goal))
        fault = say("is a wall. Remove the wall or move the goal");
    else if (!cell_equals(edge, goal))
        fault = say("is not at the edge that `exit` names. Leave `exit` out or move the goal");
    else
        return true;
    return refuse_exit(draft, target, FIELD_GOAL,
                       say("The goal at %s %s.", cell_name(goal).text, fault.text).text);
}

/* Turns '@', `goal` and `exit` into the positions at which the target is free. */
static bool settle_goal(Draft *draft, const Piece *target)
{
    Board *board = draft->board;
    Cell cell = board->has_goal ? board->goal : (Cell){0};
    if (board->has_goal ? !check_goal(draft, target) : !find_exit(draft, target, &cell))
        return false;

    Lot *lot = &board->lot;
    const Car car = lot->cars[lot->target];
    const int along = car.vertical ? cell.row : cell.col;
    lot->goal_first = MAX(along - car.length + 1, 0);
    lot->goal_last = MIN(along, lot_line_length(lot, car) - car.length);
    return true;
}

bool draft_finish(Draft *draft)
{
    for (int i = 0; i < draft->piece_count; i++)
        if (&draft->pieces[i] != draft->x && !check_shape(draft, &draft->pieces[i]))
            return false;
    const Fields *fields = &draft->request->fields;
    if (fields_have(fields, FIELD_GOAL) && !draft_mark_goal(draft, fields->of[FIELD_GOAL].cell))
        return false;
    const Piece *target = check_walls(draft) ? choose_target(draft) : NULL;
    if (!target || !check_shape(draft, target))
        return false;
    if (draft->x && draft->x != target)
        turn_into_walls(draft, draft->x);
    return add_cars_in_order(draft, target) && settle_goal(draft, target);
}
