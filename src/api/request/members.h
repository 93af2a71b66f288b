/* Reads the parameters of a query and the members of an object into fields. */
#pragma once

#include "api/request/reading.h"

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
