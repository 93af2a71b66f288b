#include "api/request/request.h"

#include "api/request/body.h"

#include <sys/param.h>

enum { DEFAULT_TIME_LIMIT_MS = 10000 };

static bool check_time_limit(Request *request)
{
    const int most = request->call->max_time_limit_ms;
    if (fields_number(&request->fields, FIELD_TIME_LIMIT, 0) <= most)
        return true;
    const Place place = fields_place(&request->fields, FIELD_TIME_LIMIT);
    return refuse(request, PROBLEM_INVALID_FIELD, &place,
                  "`time_limit_ms` may be at most %d on this server.", most);
}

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

bool request_open(Request *request, const Call *call, Effort *effort, Reply *reply, FieldSet known)
{
    /* The rest is too large to clear. */
    request->call = call;
    request->effort = effort;
    request->reply = reply;
    request->fields.given = 0;
    request->fields.parent = NULL;
    request->pool = (Pool){.arena = {.budget = effort->budget}};
    request->findings = (Arena){.budget = effort->budget};

    known |= COMMON_FIELDS;
    if (!fields_read_query(request, known, &request->fields) ||
        !(call->is_query_only || read_body(request, known)) || !check_time_limit(request))
        return false;
    request_limit_time(request, call->started_ns, effort);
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

void request_serve(const Call *call, Effort *effort, Reply *reply, FieldSet known, Handler *handler)
{
    Request request;
    if (!request_open(&request, call, effort, reply, known) ||
        !(call->is_query_only || handler(&request)))
        request_write_refusal(&request);
    request_close(&request);
}
