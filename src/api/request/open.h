/* What every endpoint does first: read the query and the body into fields, and set the deadline. */
#pragma once

#include "api/request/request.h"

/* `known` are the fields that it takes besides the common ones. Close it even if it is refused. */
bool request_open(Request *request, const Call *call, Effort *effort, Reply *reply, FieldSet known);

/* The same without the body. */
bool request_open_query(Request *request, const Call *call, Effort *effort, Reply *reply,
                        FieldSet known);
