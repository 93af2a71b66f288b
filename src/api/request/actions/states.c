/* An answer given as the states that it passes through, with or without the start. */
#include "api/request/actions/actions.h"
#include "api/request/board/read.h"
#include "api/request/records.h"
#include "api/request/value.h"

#include <stdlib.h>

typedef struct {
    Request *request;
    const Board *board;
    BoardActions *actions;
    Positions positions;
    size_t count; /* of states that were read */
} Trail;

static bool has_same_cars(const Board *a, const Board *b)
{
    bool is_same = a->lot.rows == b->lot.rows && a->lot.cols == b->lot.cols &&
                   a->lot.car_count == b->lot.car_count &&
                   memcmp(a->lot.walls, b->lot.walls, sizeof a->lot.walls) == 0;
    for (int car = 0; car < a->lot.car_count && is_same; car++) {
        const int twin = board_find_car(b, a->ids[car].text);
        is_same = twin >= 0 && memcmp(&a->lot.cars[car], &b->lot.cars[twin], sizeof(Car)) == 0;
    }
    return is_same;
}

static BoardAction action_to(Trail *trail, const Board *state)
{
    const Board *board = trail->board;
    if (!has_same_cars(board, state))
        return (BoardAction){.flaw = FLAW_OTHER_CARS};
    BoardAction action = {.flaw = FLAW_NO_CHANGE};
    for (int car = 0; car < board->lot.car_count; car++) {
        const int to = state->lot.start.of[board_find_car(state, board->ids[car].text)];
        const int change = to - trail->positions.of[car];
        if (change == 0)
            continue;
        if (action.flaw == FLAW_NONE)
            return (BoardAction){.flaw = FLAW_SEVERAL_CARS};
        action = (BoardAction){board->ids[car], car,
                               direction_along(board->lot.cars[car].vertical, change), abs(change),
                               FLAW_NONE};
        trail->positions.of[car] = (uint8_t)to;
    }
    return action;
}

static bool add_state(Trail *trail, Value value, Place place)
{
    Board state;
    if (!read_board_state(trail->request, trail->board, value, place, &state))
        return false;
    const BoardAction action = action_to(trail, &state);
    const bool is_start = trail->count++ == 0 && action.flaw == FLAW_NO_CHANGE;
    return is_start || add_board_action(trail->request, trail->actions, action);
}

static bool add_states(Trail *trail)
{
    Request *request = trail->request;
    const Value value = request->fields.of[FIELD_ACTIONS];
    const Place place = fields_place(&request->fields, FIELD_ACTIONS);
    const json_t *array = value.json;
    if (!json_is_array(array)) {
        Records records = records_of(value.id.text, false);
        for (BatchRecord record; records_next(&records, &record);)
            if (!add_state(trail, (Value){.id = id_of(record.text)}, place))
                return false;
    }
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_t *item = json_array_get(array, i);
        if (!add_state(trail, (Value){.json = item, .id = id_of(text_of_json(item))},
                       place_item(&place, i)))
            return false;
    }
    return trail->count > 0;
}

bool read_states_as_actions(Request *request, const Board *board, BoardActions *actions)
{
    const Problem as_moves = request->problem;
    Trail trail = {request, board, actions, board->lot.start, 0};
    actions->count = 0;
    if (add_states(&trail))
        return true;
    if (trail.count == 0)
        request->problem = as_moves;
    return false;
}
