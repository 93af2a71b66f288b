#include "api/request/values.h"
#include "api/request/document.h"

#include <inttypes.h>
#include <stdlib.h>

/* Short, and yet read back as the same number. */
static Sentence spell_real(double real)
{
    const Sentence brief = say("%.15g", real);
    return strtod(brief.text, NULL) == real ? brief : say("%.17g", real);
}

static Sentence describe(const json_t *json)
{
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        return say("an object");
    case JSON_ARRAY:
        return say("an array of %s", count_of((int64_t)json_array_size(json), "item").text);
    case JSON_STRING:
        return say("the string %s", quote(text_of_json(json)).text);
    case JSON_INTEGER:
        return say("%" JSON_INTEGER_FORMAT, json_integer_value(json));
    case JSON_REAL:
        return spell_real(json_real_value(json));
    case JSON_NULL:
        return say("null");
    default:
        return say(json_is_true(json) ? "true" : "false");
    }
}

static bool refuse_found(Request *request, ProblemCode code, const Place *place,
                         const char *expected, const char *found)
{
    return refuse(request, code, place, "%s must be %s, not %s.", place_name(place).text, expected,
                  found);
}

bool refuse_value(Request *request, const json_t *json, const Place *place, const char *expected)
{
    return refuse_found(request, PROBLEM_INVALID_FIELD, place, expected, describe(json).text);
}

/* 6.0 is an integer too, as JSON Schema has it and as numerical libraries write it. */
static bool to_integer(const json_t *json, int64_t *integer)
{
    static const double exact_below = 0x1p53;
    if (json_is_integer(json)) {
        *integer = json_integer_value(json);
        return true;
    }
    const double real = json_real_value(json);
    if (!json_is_real(json) || real <= -exact_below || real >= exact_below)
        return false;
    *integer = (int64_t)real;
    return (double)*integer == real;
}

static bool read_id(Request *request, const json_t *json, const Place *place, Id *id)
{
    int64_t integer = 0;
    if (json_is_string(json)) {
        *id = id_of(text_of_json(json));
    } else if (json_is_null(json)) {
        *id = (Id){ID_NULL, text_of("")};
    } else if (to_integer(json, &integer)) {
        char *room = pool_take(&request->pool, MAX_INTEGER_SIZE);
        if (!room)
            return false;
        *id = (Id){ID_NUMBER, text_of_integer(integer, room)};
    } else {
        return refuse_value(request, json, place, "an integer or a string");
    }
    return true;
}

bool check_id_size(Request *request, Text id, const Place *place)
{
    return id.size <= MAX_CAR_ID_BYTES ||
           refuse(request, PROBLEM_TOO_LARGE, place,
                  "The id %s has %zu bytes, and a car's may have at most %d.", quote(id).text,
                  id.size, MAX_CAR_ID_BYTES);
}

bool read_occupant(Request *request, const json_t *json, const Place *place, Id *id)
{
    return read_id(request, json, place, id) && check_id_size(request, id->text, place);
}

bool read_car_id(Request *request, const json_t *json, const Place *place, Id *id)
{
    return read_occupant(request, json, place, id) &&
           (id->text.size > 0 || refuse_value(request, json, place, "the id of a car"));
}

static bool read_request_id(Request *request, const json_t *json, const Place *place, Id *id)
{
    if (!json_is_real(json))
        return json_is_string(json) || json_is_integer(json)
                   ? read_id(request, json, place, id)
                   : refuse_value(request, json, place, "a string or a number");
    const Sentence spelling = describe(json);
    const size_t size = strlen(spelling.text);
    char *copy = pool_take(&request->pool, size);
    if (copy)
        *id = (Id){ID_NUMBER, {memcpy(copy, spelling.text, size), size}};
    return copy != NULL;
}

static Sentence expectation(const ValueRule *rule)
{
    switch (rule->type) {
    case TYPE_BOOLEAN:
        return say("true or false");
    case TYPE_INTEGER:
    case TYPE_SIZE:
        /* Such a field's true limit depends on the rest of the request, and is checked there. */
        if (rule->most >= MAX_COORDINATE)
            return rule->least < 0 ? say("an integer")
                                   : say("an integer of %" PRId64 " or more", rule->least);
        return say("an integer from %" PRId64 " to %" PRId64, rule->least, rule->most);
    case TYPE_RANGE:
        return say("an integer from %" PRId64 " to %" PRId64 ", or two as [low, high]", rule->least,
                   rule->most);
    case TYPE_INTEGER_SET:
        return say("an array of integers from %" PRId64 " to %" PRId64, rule->least, rule->most);
    case TYPE_CELL:
        return say("a row and a column, as in 2,5");
    case TYPE_ARRAY:
        return say("an array");
    case TYPE_TEXT_OR_ARRAY:
        return say("a string or an array");
    case TYPE_CHOICE:
        break;
    default:
        return say("an id");
    }
    Sentence list = {""};
    int count = 0;
    while (rule->choices[count])
        count++;
    for (int i = 0; i < count; i++)
        list_add(&list, quote(text_of(rule->choices[i])).text, i, count, "or");
    return list;
}

static bool is_in_range(Request *request, int64_t number, const Place *place, const ValueRule *rule)
{
    if (rule->least <= number && number <= rule->most)
        return true;
    const bool is_too_large =
        (rule->type == TYPE_SIZE || rule->type == TYPE_RANGE) && number > rule->most;
    const bool is_huge = number > rule->most ? rule->most >= MAX_COORDINATE : rule->least < 0;
    return refuse_found(request, is_too_large ? PROBLEM_TOO_LARGE : PROBLEM_INVALID_FIELD, place,
                        is_huge ? "a far smaller integer" : expectation(rule).text,
                        say("%" PRId64, number).text);
}

static bool read_integer(Request *request, const json_t *json, const Place *place,
                         const ValueRule *rule, int64_t *number)
{
    return to_integer(json, number) ? is_in_range(request, *number, place, rule)
                                    : refuse_value(request, json, place, expectation(rule).text);
}

static const ValueRule coordinate_rule = {TYPE_INTEGER, -MAX_COORDINATE, MAX_COORDINATE, NULL};

bool read_coordinate(Request *request, json_t *json, const Place *place, int *coordinate)
{
    int64_t number = 0;
    const bool is_read = read_integer(request, json, place, &coordinate_rule, &number);
    *coordinate = (int)number;
    return is_read;
}

bool read_pair(Request *request, json_t *json, const Place *place, const char *expected,
               int pair[2])
{
    if (json_array_size(json) != 2)
        return refuse_value(request, json, place, expected);
    for (size_t i = 0; i < 2; i++) {
        const Place item = place_item(place, i);
        if (!read_coordinate(request, json_array_get(json, i), &item, &pair[i]))
            return false;
    }
    return true;
}

static bool read_range(Request *request, const json_t *json, const Place *place,
                       const ValueRule *rule, Value *value)
{
    const bool is_pair = json_array_size(json) == 2;
    if (!read_integer(request, is_pair ? json_array_get(json, 0) : json, place, rule,
                      &value->range.low) ||
        !read_integer(request, is_pair ? json_array_get(json, 1) : json, place, rule,
                      &value->range.high))
        return false;
    return value->range.low <= value->range.high ||
           refuse(request, PROBLEM_INVALID_FIELD, place,
                  "%s runs down from %" PRId64 " to %" PRId64 ". Give the low end first.",
                  place_name(place).text, value->range.low, value->range.high);
}

static bool read_set(Request *request, const json_t *json, const Place *place,
                     const ValueRule *rule, int64_t *bits)
{
    const ValueRule item_rule = {TYPE_INTEGER, rule->least, rule->most, NULL};
    *bits = 0;
    for (size_t i = 0; i < json_array_size(json); i++) {
        const Place item = place_item(place, i);
        int64_t number = 0;
        if (!read_integer(request, json_array_get(json, i), &item, &item_rule, &number))
            return false;
        *bits |= (int64_t)1 << number;
    }
    return *bits != 0 || refuse_value(request, json, place, expectation(rule).text);
}

json_t *parse_array(Request *request, Text text, const Place *place)
{
    return document_parse(text, place_name(place).text, &request->pool, &request->problem);
}

static bool value_from_json(Request *request, json_t *json, const Place *place,
                            const ValueRule *rule, Value *value)
{
    *value = (Value){
        .json = json, .is_in_json = !place->is_outside_json, .id = id_of(text_of_json(json))};
    int pair[2] = {0};
    bool fits = false;
    switch (rule->type) {
    case TYPE_BOOLEAN:
        value->number = json_is_true(json);
        fits = json_is_boolean(json);
        break;
    case TYPE_INTEGER:
    case TYPE_SIZE:
        return read_integer(request, json, place, rule, &value->number);
    case TYPE_RANGE:
        return read_range(request, json, place, rule, value);
    case TYPE_INTEGER_SET:
        return read_set(request, json, place, rule, &value->number);
    case TYPE_CHOICE:
        value->number = text_choice(text_trim(value->id.text), rule->choices);
        fits = value->number >= 0;
        break;
    case TYPE_CELL:
        fits = read_pair(request, json, place, "[row, col]", pair);
        value->cell = (Cell){pair[0], pair[1]};
        return fits;
    case TYPE_CAR_ID:
        return read_car_id(request, json, place, &value->id);
    case TYPE_REQUEST_ID:
        return read_request_id(request, json, place, &value->id);
    case TYPE_ARRAY:
        if (json_is_string(json) && document_opener(value->id.text) == '[') {
            *value = (Value){.json = parse_array(request, value->id.text, place)};
            return value->json != NULL;
        }
        fits = json_is_array(json);
        break;
    case TYPE_TEXT_OR_ARRAY:
        fits = json_is_array(json) || json_is_string(json);
        break;
    }
    return fits || refuse_value(request, json, place, expectation(rule).text);
}

/* In a query an array may go without its brackets, and a range may be written "5-24". */
static bool read_list(Request *request, Text text, const Place *place, const ValueRule *rule,
                      Value *value)
{
    char *list = pool_take(&request->pool, text.size + 2);
    if (!list)
        return false;
    list[0] = '[';
    memcpy(list + 1, text.bytes, text.size);
    list[text.size + 1] = ']';
    if (rule->type == TYPE_RANGE && text_holds(text, '-'))
        list[1 + text_find(text, '-')] = ',';
    json_t *json = parse_array(request, (Text){list, text.size + 2}, place);
    if (!json)
        return refuse_found(request, PROBLEM_INVALID_FIELD, place, expectation(rule).text,
                            quote(text).text);
    json_t *only = json_array_size(json) == 1 ? json_array_get(json, 0) : NULL;
    const bool is_whole = json_is_array(only) || (only && rule->type == TYPE_RANGE);
    return value_from_json(request, is_whole ? only : json, place, rule, value);
}

bool value_from_text(Request *request, Text text, const Place *place, const ValueRule *rule,
                     Value *value)
{
    static const char *const booleans[] = {"false", "true", "0", "1", NULL};
    *value = (Value){.id = id_of(text)};
    bool fits = true;
    switch (rule->type) {
    case TYPE_BOOLEAN:
        value->number = text_choice(text, booleans) % 2;
        fits = value->number >= 0;
        break;
    case TYPE_CHOICE:
        value->number = text_choice(text_trim(text), rule->choices);
        fits = value->number >= 0;
        break;
    case TYPE_INTEGER:
    case TYPE_SIZE:
        if (text_to_integer(text, &value->number))
            return is_in_range(request, value->number, place, rule);
        fits = false;
        break;
    case TYPE_RANGE:
    case TYPE_INTEGER_SET:
    case TYPE_CELL:
    case TYPE_ARRAY:
        return read_list(request, text, place, rule, value);
    default:
        break;
    }
    return fits || refuse_found(request, PROBLEM_INVALID_FIELD, place, expectation(rule).text,
                                quote(text).text);
}

/* Where to go with a field that only another endpoint takes; or NULL. */
static const char *redirection(const Request *request, Text name, FieldSet known)
{
    const bool is_command = request->call->is_command_line;
    const bool takes_board = known & ONLY(FIELD_BOARD), takes_garage = known & ONLY(FIELD_INITIAL);
    if (takes_board && field_named(name, GARAGE_FIELDS & ~ONLY(FIELD_METHOD)) >= 0)
        return is_command ? "A garage is solved by 'unpark garage'."
                          : "A garage is solved at /garage.";
    if (takes_garage && field_named(name, ONLY(FIELD_BOARD) | ONLY(FIELD_STATE)) >= 0)
        return is_command ? "A board is solved by 'unpark solve'." : "A board is solved at /solve.";
    if (known & ONLY(FIELD_SEED) && field_named(name, ONLY(FIELD_PACK_SIZE)) >= 0)
        return "Several puzzles are made at /generate/pack.";
    return NULL;
}

/* `place` is NULL for a parameter of the query. */
static bool find_field(Request *request, Text name, const Place *place, FieldSet known,
                       Field *field)
{
    const int found = field_named(name, known);
    if (found >= 0) {
        *field = (Field)found;
        return true;
    }
    const char *elsewhere = redirection(request, name, known);
    const char *nearest = field_nearest_name(name, known);
    const Sentence advice = elsewhere ? say("%s ", elsewhere)
                            : nearest ? say("Did you mean `%s`? ", nearest)
                                      : (Sentence){""};
    return refuse(request, PROBLEM_UNKNOWN_FIELD, place, "Unknown %s %s. %sThe fields here are %s.",
                  place ? "field" : "query parameter",
                  place ? place_name(place).text : quote(name).text, advice.text,
                  field_names(known, "and").text);
}

bool fields_read_text(Request *request, Field field, Text text, Fields *fields)
{
    const Place place = {.key = field_name(field), .is_outside_json = true};
    if (!value_from_text(request, text, &place, field_rule(field), &fields->of[field]))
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
                          "`%s` in the query is not UTF-8 text.", field_name(field));
        if (fields_have(fields, field))
            return refuse(request, PROBLEM_INVALID_FIELD, NULL,
                          "`%s` is in the query twice. Give it once.", field_name(field));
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
    if (!value_from_json(request, json, &place, field_rule(field), &value))
        return false;
    fields->of[field] = value;
    fields->given |= ONLY(field);
    return true;
}

static bool read_members(Request *request, json_t *object, FieldSet known, Fields *fields)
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
    return read_members(request, object, known, fields);
}

bool fields_require(Request *request, const Fields *fields, FieldSet required)
{
    static const char *const examples[FIELD_COUNT] = {
        [FIELD_INITIAL] = "what is in each spot, such as [1, 2, 0]",
        [FIELD_RETRIEVE] = "the cars to fetch, such as [4]",
        [FIELD_EXITS] = "the spots from which a car may leave, such as [0]",
        [FIELD_ACTIONS] = "the moves to check, such as the `actions` of a reply",
        [FIELD_MOVES] = "the puzzle's optimum, such as 12, or a range such as [5, 24]",
        [FIELD_PACK_SIZE] = "the number of puzzles, such as 100",
    };
    const FieldSet missing = required & ~fields->given;
    if (!missing)
        return true;
    const Place place = fields_place(fields, first_field(missing));
    const char *example = examples[first_field(missing)];
    return refuse(request, PROBLEM_INVALID_FIELD, &place, "%s is missing. Give %s.",
                  place_name(&place).text, example ? example : field_names(required, "and").text);
}

bool fields_exclude(Request *request, const Fields *fields, FieldSet unwanted, Field other)
{
    if (!(fields->given & unwanted))
        return true;
    const Place place = fields_place(fields, first_field(fields->given & unwanted));
    return refuse(request, PROBLEM_INVALID_FIELD, &place,
                  "`%s` does not go with `%s`. Leave one of them out.", place.key,
                  field_name(other));
}
