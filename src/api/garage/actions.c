#include "api/garage/actions.h"

#include "api/request/document.h"
#include "api/request/values.h"
#include "api/request/words.h"

#include <sys/param.h>

/* More than any answer that a reply has room for. */
enum { MAX_GARAGE_ACTIONS = 1000000 };

typedef struct {
    Request *request;
    const NamedGarage *named;
    GarageActions *actions;
    size_t room;
} Reader;

/* Room for one more action, or NULL. */
static GarageAction *add_action(Reader *reader)
{
    Request *request = reader->request;
    GarageActions *actions = reader->actions;
    if (actions->count == MAX_GARAGE_ACTIONS) {
        const Place place = fields_place(&request->fields, FIELD_ACTIONS);
        request_refuse(request, PROBLEM_TOO_LARGE, &place, "`actions` may hold at most %d moves.",
                       MAX_GARAGE_ACTIONS);
        return NULL;
    }
    if (actions->count == reader->room) {
        reader->room = MIN(2 * reader->room + 16, MAX_GARAGE_ACTIONS);
        if (!ARENA_RESIZE(&request->pool.arena, actions->of, reader->room))
            return NULL;
    }
    actions->of[actions->count] = (GarageAction){.car.kind = ID_NULL};
    return &actions->of[actions->count++];
}

static bool take_one_of(Text *text, const char *const *words)
{
    const bool is_taken = take_word(text, words) >= 0;
    skip_blanks(text);
    return is_taken;
}

#define TAKE_WORD(text, ...) take_one_of(text, (const char *const[]){__VA_ARGS__, NULL})

static bool take_spot(Text *text, int *spot)
{
    TAKE_WORD(text, "spot", "position");
    const bool is_taken = take_digits(text, spot);
    skip_blanks(text);
    return is_taken;
}

/* "5 -> 2", "from spot 5 to spot 2" or "5 out". */
static bool take_spots(Text *text, GarageAction *action)
{
    Text rest = *text;
    TAKE_WORD(&rest, "from");
    if (!take_spot(&rest, &action->from))
        return false;
    bool has_arrow = TAKE_WORD(&rest, "to");
    for (int i = 0; i < 3 && take_any(&rest, "-=>→–"); i++)
        has_arrow = true;
    skip_blanks(&rest);
    TAKE_WORD(&rest, "the");
    if (TAKE_WORD(&rest, "out", "exit", "null", "none"))
        action->to = ACTION_LEAVES;
    else if (!has_arrow || !take_spot(&rest, &action->to))
        return false;
    *text = rest;
    return true;
}

/* The same, perhaps after a car: "move car 4 from 5 to 2" or "van: 5 -> 2". */
static bool take_move(Text *text, GarageAction *action)
{
    Text rest = *text;
    action->is_text = true;
    TAKE_WORD(&rest, "move", "drive");
    Text spots = rest;
    for (size_t size = 0; size < MIN(rest.size, MAX_CAR_ID_BYTES + sizeof "car ''"); size++) {
        spots = text_from(rest, size);
        const bool ends_name =
            take_any(&spots, ":") || text_starts_with_any_case(spots, text_of(" from "));
        skip_blanks(&spots);
        if ((size == 0 || ends_name) && take_spots(&spots, action)) {
            if (size > 0)
                action->car = id_of(text_trim(text_slice(rest, 0, size)));
            *text = spots;
            return true;
        }
        if (rest.bytes[size] == '\n')
            break;
    }
    return false;
}

/* Separators, bullets, list numbers and Markdown. */
static void skip_padding(Text *text)
{
    do
        *text = text_trim(*text);
    while (take_heading(text) || take_item_number(text, ".)") || take_any(text, ",;.`•") ||
           (text->size > 1 && text_holds(text_of(" *"), text->bytes[1]) && take_any(text, "-*")) ||
           TAKE_WORD(text, "then", "and"));
}

static bool read_text(Reader *reader, Text text, const Place *place)
{
    for (skip_padding(&text); text.size > 0; skip_padding(&text)) {
        GarageAction *action = add_action(reader);
        if (!action)
            return false;
        if (!take_move(&text, action))
            return refuse(reader->request, PROBLEM_INVALID_FIELD, place,
                          "%s is not a move. Write the spots, as in '5 -> 2', 'van from 5 to 2' "
                          "or '2 -> out'.",
                          quote(text).text);
    }
    return true;
}

static bool read_path(Request *request, const Fields *fields, GarageAction *action)
{
    const json_t *array = fields->of[ACTION_PATH].json;
    const Place place = fields_place(fields, ACTION_PATH);
    action->path_length = json_array_size(array);
    action->path = pool_take(&request->pool, action->path_length * sizeof *action->path);
    for (size_t i = 0; action->path && i < action->path_length; i++) {
        const Place item = place_item(&place, i);
        int spot = 0;
        if (!read_coordinate(request, json_array_get(array, i), &item, &spot))
            return false;
        action->path[i] = (uint32_t)spot;
    }
    return action->path != NULL;
}

/* A hint's members are allowed, so that a hint can be posted back. */
static bool read_object(Request *request, json_t *json, const Place *place, GarageAction *action)
{
    const bool leaves = json_is_null(json_object_get(json, "to"));
    Fields fields;
    if (!fields_read_nested(request, json, place,
                            FIELDS(ACTION_FROM, ACTION_CAR) | FIELDS(ACTION_STATE, ACTION_PATH),
                            &fields) ||
        !fields_require(request, &fields, FIELDS(ACTION_FROM, leaves ? ACTION_FROM : ACTION_TO)))
        return false;
    action->from = (int)fields.of[ACTION_FROM].number;
    action->to = (int)fields_number(&fields, ACTION_TO, ACTION_LEAVES);
    if (fields_have(&fields, ACTION_CAR))
        action->car = fields.of[ACTION_CAR].id;
    return !fields_have(&fields, ACTION_PATH) || read_path(request, &fields, action);
}

static bool read_state(Reader *reader, const json_t *json, const Place *place, GarageAction *action)
{
    const uint32_t spot_count = reader->named->garage.spot_count;
    Spots spots;
    if (!read_spots_of_json(reader->request, json, *place, &spots))
        return false;
    action->state = spots.ids;
    return spots.count == spot_count ||
           refuse(reader->request, PROBLEM_INVALID_FIELD, place,
                  "%s has %s. Give [from, to], or a state with all %s.", place_name(place).text,
                  count_of(spots.count, "item").text, count_of(spot_count, "spot").text);
}

static bool read_item(Reader *reader, json_t *json, const Place *place)
{
    Request *request = reader->request;
    if (json_is_string(json))
        return read_text(reader, text_of_json(json), place);
    GarageAction *action = add_action(reader);
    if (!action)
        return false;
    if (json_is_object(json))
        return read_object(request, json, place, action);
    json_t *first = json_array_get(json, 0);
    if (json_array_size(json) > 2 || json_is_array(first))
        return read_state(reader, json, place, action);
    if (json_is_null(json_array_get(json, 1))) {
        const Place item = place_item(place, 0);
        action->to = ACTION_LEAVES;
        return read_coordinate(request, first, &item, &action->from);
    }
    int pair[2] = {0};
    const bool is_read =
        read_pair(request, json, place, "an object with `from` and `to`, or [from, to]", pair);
    action->from = pair[0];
    action->to = pair[1];
    return is_read;
}

bool read_garage_actions(Request *request, const NamedGarage *named, GarageActions *actions)
{
    if (!fields_require(request, &request->fields, ONLY(FIELD_ACTIONS)))
        return false;
    const Value *value = &request->fields.of[FIELD_ACTIONS];
    Place place = fields_place(&request->fields, FIELD_ACTIONS);
    *actions = (GarageActions){0};
    Reader reader = {.request = request, .named = named, .actions = actions};
    json_t *array = value->json;
    if (!json_is_array(array)) {
        if (document_opener(value->id.text) != '[')
            return read_text(&reader, value->id.text, &place);
        place.is_outside_json = true;
        array = parse_array(request, value->id.text, &place);
    }
    if (json_is_integer(json_array_get(array, 0)) && place.is_outside_json) /* one pair */
        return read_item(&reader, array, &place);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const Place item = place_item(&place, i);
        if (!read_item(&reader, json_array_get(array, i), &item))
            return false;
    }
    return array != NULL;
}
