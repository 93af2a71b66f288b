/* Reads the parameters of a query and the members of an object into fields, and single values of
 * the types that fields have. Each function refuses what does not fit. */
#pragma once

#include "api/request/request.h"

/* These add to `fields`, replacing what is there. A member that is null counts as absent. */
bool fields_read_query(Request *request, FieldSet known, Fields *fields);
bool fields_read_text(Request *request, Field field, Text text, Fields *fields);
bool fields_read_member(Request *request, const char *key, json_t *json, FieldSet known,
                        Fields *fields);

/* Reads an object within the request, from scratch. */
bool fields_read_nested(Request *request, json_t *object, const Place *place, FieldSet known,
                        Fields *fields);

bool fields_require(Request *request, const Fields *fields, FieldSet required);

/* Refuses any of the `unwanted`, which do not go with the `other` field. */
bool fields_exclude(Request *request, const Fields *fields, FieldSet unwanted, Field other);

bool value_from_text(Request *request, Text text, const Place *place, const ValueRule *rule,
                     Value *value);

/* "`place` must be `expected`, not ...". Always false. */
bool refuse_value(Request *request, const json_t *json, const Place *place, const char *expected);

/* Empty for what is no string. */
static inline Text text_of_json(const json_t *string)
{
    return (Text){json_is_string(string) ? json_string_value(string) : "",
                  json_string_length(string)};
}

/* An integer of at most MAX_COORDINATE either way. */
bool read_coordinate(Request *request, json_t *json, const Place *place, int *coordinate);

/* An array of two such integers. `expected` says what they are, as in "[row, col]". */
bool read_pair(Request *request, json_t *json, const Place *place, const char *expected,
               int pair[2]);

/* Text that `document_opener` takes for an array. NULL if it is refused. */
json_t *parse_array(Request *request, Text text, const Place *place);

bool check_id_size(Request *request, Text id, const Place *place);

/* An integer, a string or null. */
bool read_occupant(Request *request, const json_t *json, const Place *place, Id *id);

/* An integer, or a string that is not empty. */
bool read_car_id(Request *request, const json_t *json, const Place *place, Id *id);
