#include "api/request/actions/actions.h"
#include "api/request/board/read.h"
#include "api/request/records/records.h"
#include "api/request/values.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MAX_BOARD_ACTIONS = 10000, MAX_TEXT_BYTES = 256 << 10 };

typedef struct {
    Request *request;
    const Board *board;
    BoardActions *actions;
    size_t text_bytes;
} Reader;

static bool refuse_length(Request *request)
{
    const Place place = fields_place(&request->fields, FIELD_ACTIONS);
    return refuse(request, PROBLEM_TOO_LARGE, &place,
                  "`actions` may hold at most %d moves, in at most %d KiB of text.",
                  MAX_BOARD_ACTIONS, MAX_TEXT_BYTES >> 10);
}

static bool add_board_action(Request *request, BoardActions *actions, BoardAction action)
{
    if (actions->count == MAX_BOARD_ACTIONS)
        return refuse_length(request);
    if (actions->count == actions->room) {
        actions->room = MAX(2 * actions->room, 64);
        actions->of = arena_resize(&request->pool.arena, actions->of, actions->room, sizeof action);
        if (!actions->of)
            return false;
    }
    actions->of[actions->count++] = action;
    return true;
}

static bool read_object(Reader *reader, json_t *json, const Place *place)
{
    Request *request = reader->request;
    const FieldSet motion = FIELDS(ACTION_DIRECTION, ACTION_DISTANCE);
    Fields fields;
    if (!fields_read_nested(request, json, place, FIELDS(ACTION_CAR, ACTION_MOVES_LEFT), &fields))
        return false;
    const bool has_delta = fields_have(&fields, ACTION_DELTA);
    if (!fields_require(request, &fields, ONLY(ACTION_CAR) | (has_delta ? 0 : motion)))
        return false;

    const int delta = (int)fields_number(&fields, ACTION_DELTA, 0);
    BoardAction action = action_by_delta(reader->board, fields.of[ACTION_CAR].id, delta);
    action.direction = fields_number(&fields, ACTION_DIRECTION, action.direction);
    action.distance = (int)fields_number(&fields, ACTION_DISTANCE, action.distance);
    const int64_t implied =
        (int64_t)action.distance * direction_delta(action.direction, &reader->board->lot);
    if (has_delta && implied != delta)
        return refuse(request, PROBLEM_INVALID_FIELD, place,
                      "In %s, a `delta` of %d is not %s %d. Give `direction` and `distance`, or "
                      "`delta`, or make them agree.",
                      place_name(place).text, delta, direction_names[action.direction],
                      action.distance);
    return add_board_action(reader->request, reader->actions, action);
}

static bool read_car_and_delta(Reader *reader, const json_t *pair, const Place *place)
{
    const Place id_place = place_item(place, 0);
    const Place delta_place = place_item(place, 1);
    Id id;
    int delta = 0;
    return read_car_id(reader->request, json_array_get(pair, 0), &id_place, &id) &&
           read_coordinate(reader->request, json_array_get(pair, 1), &delta_place, &delta) &&
           add_board_action(reader->request, reader->actions,
                            action_by_delta(reader->board, id, delta));
}

static bool read_text(Reader *reader, Text text, const Place *place)
{
    reader->text_bytes += text.size;
    if (reader->text_bytes > MAX_TEXT_BYTES)
        return refuse_length(reader->request);
    BoardAction action;
    while (notation_next(&text, reader->board, &action))
        if (!add_board_action(reader->request, reader->actions, action))
            return false;
    return text.size == 0 ||
           refuse(reader->request, PROBLEM_INVALID_FIELD, place,
                  "After %s, %s goes on with %s, which is not a move. Write a car and a signed "
                  "distance, as in 'A-3 B+2', or a car, a direction and a distance, as in "
                  "'A left 3', and leave out any commentary.",
                  count_of((int64_t)reader->actions->count, "move").text, place_name(place).text,
                  quote(text).text);
}

static bool read_item(Reader *reader, json_t *json, const Place *place)
{
    if (json_is_object(json))
        return read_object(reader, json, place);
    if (json_is_string(json))
        return read_text(reader, text_of_json(json), place);
    if (json_array_size(json) == 2)
        return read_car_and_delta(reader, json, place);
    return refuse_value(reader->request, json, place,
                        "an action as replies give it, a pair such as [\"B\", 16], or text such "
                        "as \"B+2\"");
}

static bool read_moves(Request *request, const Board *board, BoardActions *actions)
{
    const Value *value = &request->fields.of[FIELD_ACTIONS];
    const Place place = fields_place(&request->fields, FIELD_ACTIONS);
    Reader reader = {.request = request, .board = board, .actions = actions};
    if (!json_is_array(value->json))
        return read_text(&reader, value->id.text, &place);
    for (size_t i = 0; i < json_array_size(value->json); i++) {
        const Place item = place_item(&place, i);
        if (!read_item(&reader, json_array_get(value->json, i), &item))
            return false;
    }
    return true;
}

/* An answer given as the states that it passes through, with or without the start. */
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

static bool add_each_state(Trail *trail)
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

/* A second try, once the problem says that `actions` holds no moves. That problem stands unless
 * the first item is a board. */
static bool read_states_as_actions(Request *request, const Board *board, BoardActions *actions)
{
    const Problem as_moves = request->problem;
    Trail trail = {request, board, actions, board->lot.start, 0};
    actions->count = 0;
    if (add_each_state(&trail))
        return true;
    if (trail.count == 0)
        request->problem = as_moves;
    return false;
}

bool read_board_actions(Request *request, const Board *board, BoardActions *actions)
{
    *actions = (BoardActions){0};
    return read_moves(request, board, actions) ||
           (!request->pool.arena.failed && read_states_as_actions(request, board, actions));
}
