#include "api/request/request.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/param.h>

void request_refuse(Request *request, ProblemCode code, const Place *place, const char *format, ...)
{
    Sentence detail;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(detail.text, sizeof detail.text, format, arguments);
    va_end(arguments);
    problem_set(&request->problem, code, "%s", detail.text);
    place_point(place, &request->problem);
}

enum { DEFAULT_TIME_LIMIT_MS = 10000 };

void request_limit_time(const Request *request, int64_t started_ns, Effort *effort)
{
    const int usual = MIN(DEFAULT_TIME_LIMIT_MS, request->call->max_time_limit_ms);
    const int64_t deadline =
        started_ns + fields_number(&request->fields, FIELD_TIME_LIMIT, usual) * NS_PER_MS;
    if (effort->deadline_ns == 0 || deadline < effort->deadline_ns)
        effort->deadline_ns = deadline;
}

static Id id_of_request(const Request *request)
{
    const Fields *fields = &request->fields;
    return fields_have(fields, FIELD_ID) ? fields->of[FIELD_ID].id : (Id){.kind = ID_NULL};
}

bool request_reply(Request *request, ReplyOutcome outcome, const Writer *writer, const void *result)
{
    if (request->effort->halt == HALT_FAULT)
        return refuse(request, PROBLEM_SOLVER_FAULT, NULL,
                      "The solver's answer failed its own check (%s), so it was not sent. This is "
                      "a bug in unpark: please report it with the request.",
                      request->effort->fault);
    reply_write(request->reply, request->call, id_of_request(request), outcome, writer, result);
    return true;
}

void request_write_refusal(Request *request)
{
    if (request->pool.arena.failed) {
        request->reply->body.failed = true;
        return;
    }
    request->problem.id = id_of_request(request);
    problem_write(&request->problem, request->call, request->reply);
}

void request_close(Request *request)
{
    arena_release_all(&request->findings);
    arena_release_all(&request->pool.arena);
}
