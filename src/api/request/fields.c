#include "api/request/fields.h"

#include "api/board.h"
#include "api/request/request.h"
#include "api/request/value.h"

#include <ctype.h>
#include <limits.h>

/* In the order of Metric and of GarageMethod. Odd orientations are vertical. */
static const char *const metrics[] = {"moves", "steps", NULL};
static const char *const methods[] = {"auto", "bfs", NULL};
static const char *const orientations[] = {"horizontal", "vertical", "h", "v", NULL};

static const struct {
    const char *name;
    ValueRule rule;
} table[FIELD_COUNT] = {
    [FIELD_ID] = {"id", {.type = TYPE_REQUEST_ID}},
    [FIELD_STATES] = {"states", {.type = TYPE_BOOLEAN}},
    [FIELD_TIME_LIMIT] = {"time_limit_ms", {TYPE_INTEGER, 1, INT_MAX, NULL}},

    [FIELD_BOARD] = {"board", {.type = TYPE_TEXT_OR_ARRAY}},
    [FIELD_CARS] = {"cars", {.type = TYPE_ARRAY}},
    [FIELD_STATE] = {"state", {.type = TYPE_ARRAY}},
    [FIELD_ROWS] = {"rows", {TYPE_SIZE, 1, LOT_MAX_SIDE, NULL}},
    [FIELD_COLS] = {"cols", {TYPE_SIZE, 1, LOT_MAX_SIDE, NULL}},
    [FIELD_WALLS] = {"walls", {.type = TYPE_ARRAY}},
    [FIELD_ORIGIN] = {"origin", {TYPE_INTEGER, 0, 1, NULL}},
    [FIELD_N] = {"n", {TYPE_SIZE, 3, LOT_MAX_SIDE, NULL}},
    [FIELD_TARGET] = {"target", {.type = TYPE_CAR_ID}},
    [FIELD_GOAL] = {"goal", {.type = TYPE_CELL}},
    [FIELD_EXIT] = {"exit", {TYPE_CHOICE, .choices = direction_names}},
    [FIELD_METRIC] = {"metric", {TYPE_CHOICE, .choices = metrics}},

    [FIELD_INITIAL] = {"initial", {.type = TYPE_TEXT_OR_ARRAY}},
    [FIELD_FINAL] = {"final", {.type = TYPE_TEXT_OR_ARRAY}},
    [FIELD_LANES] = {"lanes", {.type = TYPE_ARRAY}},
    [FIELD_RETRIEVE] = {"retrieve", {.type = TYPE_TEXT_OR_ARRAY}},
    [FIELD_EXITS] = {"exits", {.type = TYPE_ARRAY}},
    [FIELD_DRIVE] = {"drive", {.type = TYPE_BOOLEAN}},
    [FIELD_METHOD] = {"method", {TYPE_CHOICE, .choices = methods}},

    [FIELD_ACTIONS] = {"actions", {.type = TYPE_TEXT_OR_ARRAY}},
    [FIELD_OPTIMUM] = {"optimum", {.type = TYPE_BOOLEAN}},
    [FIELD_SOLVE] = {"solve", {.type = TYPE_BOOLEAN}},
    [FIELD_MOVES] = {"moves", {TYPE_RANGE, 1, 10000, NULL}},
    [FIELD_WALL_COUNT] = {"walls", {TYPE_INTEGER, 0, INT_MAX, NULL}},
    [FIELD_SEED] = {"seed", {TYPE_INTEGER, INT64_MIN, INT64_MAX, NULL}},
    [FIELD_CAR_COUNT] = {"cars", {TYPE_RANGE, 1, LOT_MAX_CARS, NULL}},
    [FIELD_LENGTHS] = {"lengths", {TYPE_INTEGER_SET, 2, LOT_MAX_SIDE, NULL}},
    [FIELD_TARGET_LINE] = {"target_line", {TYPE_INTEGER, 0, LOT_MAX_SIDE - 1, NULL}},
    [FIELD_PACK_SIZE] = {"count", {TYPE_SIZE, 1, 10000, NULL}},

    [CAR_ID] = {"id", {.type = TYPE_CAR_ID}},
    [CAR_ROW] = {"row", {TYPE_INTEGER, -MAX_COORDINATE, MAX_COORDINATE, NULL}},
    [CAR_COL] = {"col", {TYPE_INTEGER, -MAX_COORDINATE, MAX_COORDINATE, NULL}},
    [CAR_LENGTH] = {"length", {TYPE_SIZE, 1, LOT_MAX_SIDE, NULL}},
    [CAR_ORIENTATION] = {"orientation", {TYPE_CHOICE, .choices = orientations}},

    [ACTION_FROM] = {"from", {TYPE_INTEGER, -MAX_COORDINATE, MAX_COORDINATE, NULL}},
    [ACTION_TO] = {"to", {TYPE_INTEGER, -MAX_COORDINATE, MAX_COORDINATE, NULL}},
    [ACTION_CAR] = {"car", {.type = TYPE_CAR_ID}},
    [ACTION_DIRECTION] = {"direction", {TYPE_CHOICE, .choices = direction_names}},
    [ACTION_DISTANCE] = {"distance", {TYPE_INTEGER, 0, MAX_COORDINATE, NULL}},
    [ACTION_DELTA] = {"delta", {TYPE_INTEGER, -MAX_COORDINATE, MAX_COORDINATE, NULL}},
    [ACTION_PATH] = {"path", {.type = TYPE_ARRAY}},
    [ACTION_STATE] = {"state", {.type = TYPE_TEXT_OR_ARRAY}},
    [ACTION_MOVES_LEFT] = {"moves_left", {TYPE_INTEGER, 0, INT_MAX, NULL}},
};

Place fields_place(const Fields *fields, Field field)
{
    return (Place){.parent = fields->parent,
                   .key = table[field].name,
                   .is_outside_json = fields_have(fields, field) && !fields->of[field].is_in_json};
}

Sentence field_names(FieldSet set, const char *conjunction)
{
    Sentence list = {""};
    const int count = __builtin_popcountll(set);
    for (int i = 0; set; set &= set - 1, i++)
        list_add(&list, say("`%s`", table[first_field(set)].name).text, i, count, conjunction);
    return list;
}

/* What people try that no spelling check would connect. */
static const char *const synonyms[FIELD_COUNT][4] = {
    [FIELD_TIME_LIMIT] = {"timeout", "timeLimit", "timeout_ms"},
    [FIELD_BOARD] = {"grid", "puzzle"},
    [FIELD_CARS] = {"vehicles"},
    [FIELD_ROWS] = {"height"},
    [FIELD_COLS] = {"width", "columns"},
    [FIELD_N] = {"size"},
    [FIELD_INITIAL] = {"start"},
    [FIELD_FINAL] = {"end"},
    [FIELD_ACTIONS] = {"moves", "solution"},
    [CAR_ID] = {"name", "car"},
    [CAR_ROW] = {"y"},
    [CAR_COL] = {"x"},
    [CAR_LENGTH] = {"size"},
    [CAR_ORIENTATION] = {"direction"},
};

/* The fewest letters to add, drop or change, whatever their case. */
static size_t edit_distance(Text typed, Text name)
{
    enum { LONGEST = 32 };
    size_t row[LONGEST + 1];
    const size_t size = typed.size < LONGEST ? typed.size : LONGEST;
    for (size_t j = 0; j <= size; j++)
        row[j] = j;
    for (size_t i = 0; i < name.size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < size; j++) {
            const size_t changed = diagonal + (tolower((uint8_t)typed.bytes[j]) != name.bytes[i]);
            const size_t gapped = 1 + (row[j] < row[j + 1] ? row[j] : row[j + 1]);
            diagonal = row[j + 1];
            row[j + 1] = changed < gapped ? changed : gapped;
        }
    }
    return row[size];
}

/* The lower it is, the likelier that `typed` was meant as `name`; SIZE_MAX if it is no near miss. */
static size_t typo_score(Text typed, Text name)
{
    const size_t distance = edit_distance(typed, name);
    const size_t most = name.size >= 5 ? 2 : name.size >= 3;
    /* A name that was cut short or added to ranks between one slip and two. */
    const bool overlaps = (text_starts_with(name, typed) && typed.size >= 3) ||
                          (text_starts_with(typed, name) && name.size >= 3);
    if (overlaps && distance > 1)
        return 3;
    return distance <= most ? 2 * distance : SIZE_MAX;
}

/* NULL if none is near. */
static const char *nearest_name(Text typed, FieldSet known)
{
    const char *nearest = NULL;
    for (size_t least = SIZE_MAX; known; known &= known - 1) {
        const char *name = table[first_field(known)].name;
        if (text_choice(typed, synonyms[first_field(known)]) >= 0)
            return name;
        const size_t score = typo_score(typed, text_of(name));
        if (score < least) {
            least = score;
            nearest = name;
        }
    }
    return nearest;
}

/* `place` is NULL for a parameter of the query. */
static bool find_field(Request *request, Text name, const Place *place, FieldSet known,
                       Field *field)
{
    for (FieldSet rest = known; rest; rest &= rest - 1) {
        *field = first_field(rest);
        if (name.size > 0 && name.bytes[0] == table[*field].name[0] &&
            text_is(name, table[*field].name))
            return true;
    }
    const char *nearest = nearest_name(name, known);
    return refuse(request, PROBLEM_UNKNOWN_FIELD, place,
                  "Unknown %s %s. %sThe fields here are %s.",
                  place ? "field" : "query parameter",
                  place ? place_name(place).text : quote(name).text, nearest ? say("Did you mean `%s`? ", nearest).text : "",
                  field_names(known, "and").text);
}

bool fields_read_text(Request *request, Field field, Text text, Fields *fields)
{
    const Place place = {.key = table[field].name, .is_outside_json = true};
    if (!value_from_text(request, text, &place, &table[field].rule, &fields->of[field]))
        return false;
    fields->given |= ONLY(field);
    return true;
}

bool fields_read_query(Request *request, FieldSet known, Fields *fields)
{
    for (size_t i = 0; i < request->call->query_count; i++) {
        const QueryParameter parameter = request->call->query[i];
        Field field = 0;
        if (parameter.name.size == 0 && parameter.value.size == 0) /* a stray '&' */
            continue;
        if (!find_field(request, parameter.name, NULL, known, &field))
            return false;
        if (!text_is_utf8(parameter.value))
            return refuse(request, PROBLEM_BAD_REQUEST, NULL,
                          "`%s` in the query is not UTF-8 text.", table[field].name);
        if (fields_have(fields, field))
            return refuse(request, PROBLEM_INVALID_FIELD, NULL,
                          "`%s` is in the query twice. Give it once.", table[field].name);
        const Text text = parameter.value.size > 0 ? parameter.value : text_of("");
        if (!fields_read_text(request, field, text, fields))
            return false;
    }
    return true;
}

bool fields_read_member(Request *request, const char *key, json_t *json, FieldSet known,
                        Fields *fields)
{
    const Place place = {.parent = fields->parent, .key = key};
    Field field = 0;
    Value value;
    if (!find_field(request, text_of(key), &place, known, &field))
        return false;
    if (json_is_null(json))
        return true;
    if (!value_from_json(request, json, &place, &table[field].rule, &value))
        return false;
    fields->of[field] = value;
    fields->given |= ONLY(field);
    return true;
}

bool fields_read_object(Request *request, json_t *object, FieldSet known, Fields *fields)
{
    for (void *member = json_object_iter(object); member;
         member = json_object_iter_next(object, member))
        if (!fields_read_member(request, json_object_iter_key(member),
                                json_object_iter_value(member), known, fields))
            return false;
    return true;
}

bool fields_read_nested(Request *request, json_t *object, const Place *place, FieldSet known,
                        Fields *fields)
{
    fields->given = 0;
    fields->parent = place;
    if (!json_is_object(object))
        return refuse_value(request, object, place,
                            say("an object with %s", field_names(known, "and").text).text);
    return fields_read_object(request, object, known, fields);
}

bool fields_require(Request *request, const Fields *fields, FieldSet required)
{
    const FieldSet missing = required & ~fields->given;
    if (!missing)
        return true;
    const Place place = fields_place(fields, first_field(missing));
    return refuse(request, PROBLEM_INVALID_FIELD, &place, "%s is missing. Give %s.",
                  place_name(&place).text, field_names(required, "and").text);
}

bool fields_exclude(Request *request, const Fields *fields, FieldSet unwanted, Field other)
{
    if (!(fields->given & unwanted))
        return true;
    const Place place = fields_place(fields, first_field(fields->given & unwanted));
    return refuse(request, PROBLEM_INVALID_FIELD, &place,
                  "`%s` does not go with `%s`. Leave one of them out.", place.key,
                  table[other].name);
}
