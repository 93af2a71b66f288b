#pragma once

#include "api/request/reading.h"

/* Reads the call's body into the request's fields, over those of the query. An object gives its
 * members. Anything else is one puzzle, as text or as a bare array, and becomes the text of
 * `board` or of `initial`, for that field's own reader to make sense of. */
bool read_body(Request *request, FieldSet known);
