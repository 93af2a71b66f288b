#include "http/request/respond.h"

/* Headers whose value is NULL are left out. */
static bool add_headers(struct MHD_Response *response, const Header *header)
{
    for (; header && header->name; header++)
        if (header->value && !MHD_add_response_header(response, header->name, header->value))
            return false;
    return true;
}

/* NULL, with the response destroyed, on failure. */
static struct MHD_Response *with_headers(struct MHD_Response *response, const Service *service,
                                         const Reply *reply, const char *request_id,
                                         const Header *extra)
{
    const Header common[] = {
        {"Content-Type", reply->content_type},
        {"X-Content-Type-Options", "nosniff"},
        {"Vary", "Accept"},
        {"X-Request-Id", request_id},
        {"Access-Control-Allow-Origin", service->settings->cors_origin},
        {"Access-Control-Expose-Headers", "Server-Timing, X-Request-Id, Retry-After, Allow, ETag"},
        {"Retry-After",
         reply->problem_code && reply->status == MHD_HTTP_SERVICE_UNAVAILABLE ? "1" : NULL},
        {"Connection", service->is_draining ? "close" : NULL},
        {0},
    };
    if (!response || (add_headers(response, common) && add_headers(response, extra)))
        return response;
    MHD_destroy_response(response);
    return NULL;
}

static enum MHD_Result queue(Exchange *exchange, const Reply *reply, struct MHD_Response *response)
{
    report_reply(&exchange->report, reply);
    connection_await_transfer(exchange->connection);
    connection_begin_reply(exchange->connection, (unsigned)reply->status);
    exchange->service->has_moved = true;
    return MHD_queue_response(exchange->connection->http, (unsigned)reply->status, response);
}

static enum MHD_Result send_response(Exchange *exchange, const Reply *reply,
                                     struct MHD_Response *response, const Header *headers)
{
    static const Reply no_memory = {MHD_HTTP_SERVICE_UNAVAILABLE, .outcome = REPLY_ERROR};
    response = with_headers(response, exchange->service, reply, exchange->report.id, headers);
    if (!response)
        return queue(exchange, &no_memory, exchange->service->out_of_memory);
    const enum MHD_Result result = queue(exchange, reply, response);
    MHD_destroy_response(response);
    return result;
}

static struct MHD_Response *response_of(const Buffer *body, enum MHD_ResponseMemoryMode mode)
{
    return body->failed ? NULL : MHD_create_response_from_buffer(body->size, body->bytes, mode);
}

enum MHD_Result respond(Exchange *exchange, const Reply *reply, const Header *headers)
{
    return send_response(exchange, reply, response_of(&reply->body, MHD_RESPMEM_PERSISTENT),
                         headers);
}

enum MHD_Result respond_with_problem(Exchange *exchange, const Problem *problem,
                                     const Header *headers)
{
    Reply reply = {.body = {.arena = &exchange->arena}};
    problem_write(problem, &(Call){.format = exchange->call.format}, &reply);
    return respond(exchange, &reply, headers);
}

enum MHD_Result respond_overloaded(Exchange *exchange)
{
    Problem problem;
    explain_overload(&problem);
    return respond_with_problem(exchange, &problem, NULL);
}

enum MHD_Result respond_with_stream(Exchange *exchange, MHD_ContentReaderCallback reader)
{
    enum { BLOCK_BYTES = 4096 }; /* used for HTTP/1.0 only; chunks go by the connection's buffer */
    const Reply reply = {MHD_HTTP_OK, "application/x-ndjson", .outcome = REPLY_OK};
    /* nginx would otherwise hold lines back until its buffer fills. */
    const Header headers[] = {{"X-Accel-Buffering", "no"}, {0}};
    return send_response(
        exchange, &reply,
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, reader, exchange, NULL),
        headers);
}

struct MHD_Response *response_for_no_memory(Service *service)
{
    Arena arena = {.budget = &service->memory.all};
    Reply reply = {.body = {.arena = &arena}};
    Problem problem;
    explain_overload(&problem);
    problem_write(&problem, &(Call){0}, &reply);
    struct MHD_Response *response = response_of(&reply.body, MHD_RESPMEM_MUST_COPY);
    arena_release_all(&arena);
    return with_headers(response, service, &reply, NULL, NULL);
}
