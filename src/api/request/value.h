/* Reads single values of the types that fields have. Each function refuses what does not fit. */
#pragma once

#include "api/request/reading.h"

bool value_from_json(Request *request, json_t *json, const Place *place, const ValueRule *rule,
                     Value *value);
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
