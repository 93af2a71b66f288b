#include "api/request/request.h"

#include "api/reply/json.h"
#include "api/request/body.h"

#include <stdarg.h>
#include <stdio.h>

enum { DEFAULT_TIME_LIMIT_MS = 10000 };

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

static bool set_deadline(Request *request)
{
    const int most = request->call->max_time_limit_ms;
    const int64_t limit =
        fields_number(&request->fields, FIELD_TIME_LIMIT,
                      most < DEFAULT_TIME_LIMIT_MS ? most : DEFAULT_TIME_LIMIT_MS);
    if (limit > most) {
        const Place place = fields_place(&request->fields, FIELD_TIME_LIMIT);
        return refuse(request, PROBLEM_INVALID_FIELD, &place,
                      "`time_limit_ms` may be at most %d on this server.", most);
    }
    const int64_t deadline = request->call->started_ns + limit * NS_PER_MS;
    if (request->effort->deadline_ns == 0 || deadline < request->effort->deadline_ns)
        request->effort->deadline_ns = deadline;
    return true;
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

Buffer *request_answer(Request *request, ReplyOutcome outcome)
{
    if (reply_is_text(request->call))
        return reply_begin_text(request->reply, outcome);
    Buffer *out = reply_begin(request->reply, request->call, outcome);
    if (fields_have(&request->fields, FIELD_ID))
        put_id(put_key(out, "id"), request->fields.of[FIELD_ID].id);
    if (outcome != REPLY_OK)
        put_word(put_key(out, "status"), reply_outcome_name(outcome));
    return out;
}

void request_serve(const Call *call, Effort *effort, Reply *reply, FieldSet known, Handler *handler)
{
    Request request; /* too large to clear */
    request.call = call;
    request.effort = effort;
    request.reply = reply;
    request.fields.given = 0;
    request.fields.parent = NULL;
    request.pool = (Pool){.arena = {.budget = effort->budget}};
    request.findings = (Arena){.budget = effort->budget};

    known |= COMMON_FIELDS;
    if (fields_read_query(&request, known, &request.fields) && read_body(&request, known) &&
        set_deadline(&request) && handler(&request)) {
        if (reply->body.size > 0 && reply->body.bytes[reply->body.size - 1] != '\n')
            reply_end(reply);
    } else if (request.pool.arena.failed) {
        reply->body.failed = true;
    } else {
        request.problem.id = id_of_request(&request);
        problem_write(&request.problem, call, reply);
    }
    arena_release_all(&request.findings);
    arena_release_all(&request.pool.arena);
}
