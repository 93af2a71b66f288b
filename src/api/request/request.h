/* What every endpoint does first and last: read the fields, set the deadline, report a refusal. */
#pragma once

#include "api/request/members.h"

/* Reads the rest of the request, searches and writes the answer; or returns false. */
typedef bool Handler(Request *request);

/* An endpoint, given the fields that it takes besides the common ones. */
void request_serve(const Call *call, Effort *effort, Reply *reply, FieldSet known,
                   Handler *handler);

/* The steps of that, for a request that is answered in parts. Close it even if it is refused. */
bool request_open(Request *request, const Call *call, Effort *effort, Reply *reply, FieldSet known);
void request_write_refusal(Request *request);
void request_close(Request *request);

/* Brings the effort's deadline forward to the request's time limit. */
void request_limit_time(const Request *request, int64_t started_ns, Effort *effort);

static inline bool request_wants_states(const Request *request)
{
    return fields_number(&request->fields, FIELD_STATES, true);
}

/* Hands a result to the writer, unless a solver reported a fault. A handler returns this. */
bool request_reply(Request *request, ReplyOutcome outcome, const Writer *writer,
                   const void *result);
