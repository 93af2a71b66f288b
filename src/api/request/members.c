#include "api/request/members.h"

#include "api/request/value.h"

/* `place` is NULL for a parameter of the query. */
static bool find_field(Request *request, Text name, const Place *place, FieldSet known,
                       Field *field)
{
    const int found = field_named(name, known);
    if (found >= 0) {
        *field = (Field)found;
        return true;
    }
    const char *nearest = field_nearest_name(name, known);
    return refuse(
        request, PROBLEM_UNKNOWN_FIELD, place, "Unknown %s %s. %sThe fields here are %s.",
        place ? "field" : "query parameter", place ? place_name(place).text : quote(name).text,
        nearest ? say("Did you mean `%s`? ", nearest).text : "", field_names(known, "and").text);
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
                  field_name(other));
}
