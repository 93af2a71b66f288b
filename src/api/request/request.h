/* A request while it is read and answered, and how to refuse it.
 *
 * Throughout this folder, a reader that returns false has either set the problem or run out of
 * memory, and its caller only passes the false on. */
#pragma once

#include "api/request/fields.h"
#include "api/request/pool.h"
#include "search/effort.h"

typedef struct Request {
    const Call *call;
    Effort *effort;
    Reply *reply;
    Fields fields;
    Pool pool;      /* for what is read */
    Arena findings; /* for what is found; a search survives this one's failure */
    Problem problem;
} Request;

/* Sets the problem. `place` may be NULL. */
__attribute__((format(printf, 4, 5), cold)) void
request_refuse(Request *request, ProblemCode code, const Place *place, const char *format, ...);

/* The same as an expression that is false, in a way that static analysis can see. */
#define refuse(...) (request_refuse(__VA_ARGS__), false)

/* Appends the problem to the reply. */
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
