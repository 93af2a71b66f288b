#include "api/request/board/goal.h"

#include <sys/param.h>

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
    else if ((car.vertical ? goal.col : goal.row) != car.line)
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

bool settle_goal(Draft *draft, const Piece *target)
{
    const Fields *fields = &draft->request->fields;
    Board *board = draft->board;
    if (fields_have(fields, FIELD_GOAL) && !draft_mark_goal(draft, fields->of[FIELD_GOAL].cell))
        return false;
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
