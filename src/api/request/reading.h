/* A request while it is being read, and how to refuse it.
 *
 * Throughout this folder, a reader that returns false has either set the problem or run out of
 * memory, and its caller only passes the false on. */
#pragma once

#include "api/request/fields.h"
#include "api/request/pool.h"
#include "search/effort.h"

typedef struct {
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
