#include "api/request/actions/actions.h"
#include "api/request/value.h"
#include "puzzles/garage/garage.h"

/* More than any shortest solution without lanes takes. */
enum { MAX_GARAGE_ACTIONS = 2 * GARAGE_MAX_SPOTS };

static bool read_action(Request *request, json_t *json, const Place *place, GarageAction *action)
{
    *action = (GarageAction){.id.kind = ID_NULL};
    if (!json_is_object(json)) {
        int pair[2];
        if (!read_pair(request, json, place, "an object with `from` and `to`, or [from, to]", pair))
            return false;
        action->from = pair[0];
        action->to = pair[1];
        return true;
    }
    Fields fields;
    if (!fields_read_nested(request, json, place, FIELDS(ACTION_FROM, ACTION_CAR), &fields) ||
        !fields_require(request, &fields, FIELDS(ACTION_FROM, ACTION_TO)))
        return false;
    action->from = (int)fields.of[ACTION_FROM].number;
    action->to = (int)fields.of[ACTION_TO].number;
    if (fields_have(&fields, ACTION_CAR))
        action->id = fields.of[ACTION_CAR].id;
    return true;
}

bool read_garage_actions(Request *request, GarageActions *actions)
{
    const json_t *array = request->fields.of[FIELD_ACTIONS].json;
    const Place place = fields_place(&request->fields, FIELD_ACTIONS);
    if (!json_is_array(array))
        return refuse(
            request, PROBLEM_INVALID_FIELD, &place,
            "For a garage, `actions` must be an array such as [{\"from\": 0, \"to\": 3}].");
    actions->count = json_array_size(array);
    if (actions->count > MAX_GARAGE_ACTIONS)
        return refuse(request, PROBLEM_TOO_LARGE, &place, "`actions` may hold at most %d moves.",
                      MAX_GARAGE_ACTIONS);
    actions->of = pool_take(&request->pool, actions->count * sizeof *actions->of);
    for (size_t i = 0; actions->of && i < actions->count; i++) {
        const Place item = place_item(&place, i);
        if (!read_action(request, json_array_get(array, i), &item, &actions->of[i]))
            return false;
    }
    return actions->of != NULL;
}
