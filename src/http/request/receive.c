#include "http/request/receive.h"

#include "http/request/call.h"
#include "http/request/pages.h"
#include "http/request/respond.h"

#include <inttypes.h>
#include <sys/param.h>

enum {
    SMALL_BODY_BYTES = 32 << 10, /* these always find room */
    BYTES_PER_VALUE = 64,        /* of the connection's buffer, for a header, cookie or parameter */
    SPARE_MIB = 4,
    MOST_HEAD_BYTES = CONNECTION_BUFFER_BYTES - 2048,
};

void *receive_target(void *unused, const char *target, struct MHD_Connection *http)
{
    (void)unused;
    Connection *connection = connection_of(http);
    if (!connection || !target)
        return NULL;
    /* Decoding must not move the path's start or end, or a proxy would have judged another path. */
    const size_t size = strcspn(target, "?");
    if (memmem(target, size, "%00", 3))
        connection->target_fault = "The path holds %00. Remove it.";
    else if (target[0] != '/' && memchr(target, '%', size))
        connection->target_fault = "The URL is escaped. Send its path alone, starting with /.";
    /* Version 0.9 hangs on a query with more parts than it has room for. */
    size_t bytes = strlen(target);
    for (const char *at = target; (at = strchr(at, '&')); at++)
        bytes += BYTES_PER_VALUE;
    if (bytes > MOST_HEAD_BYTES)
        connection_refuse_head(connection);
    return NULL;
}

/* When the request's head all but fills its buffer, libmicrohttpd has no room to build a reply. */
static bool leaves_room_for_reply(struct MHD_Connection *http)
{
    const char *cookies = MHD_lookup_connection_value(http, MHD_HEADER_KIND, "Cookie");
    const int values = MHD_get_connection_values_n(
        http, MHD_HEADER_KIND | MHD_COOKIE_KIND | MHD_GET_ARGUMENT_KIND, NULL, NULL);
    const size_t head =
        MHD_get_connection_info(http, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    return head + (cookies ? strlen(cookies) : 0) + (size_t)values * BYTES_PER_VALUE <=
           MOST_HEAD_BYTES;
}

static enum MHD_Result add_header(void *context, enum MHD_ValueKind kind, const char *name,
                                  size_t name_size, const char *value, size_t value_size)
{
    (void)kind;
    Headers *headers = context;
    headers_add(headers, (Text){name, name_size}, (Text){value ? value : "", value_size});
    /* Version 0.9 appends a folded line to the name, which hides a Content-Length that a proxy
     * has seen. The only trace is that the name has been moved past its value. */
    if (value && (uintptr_t)name > (uintptr_t)value)
        headers->fault = "A header is folded over several lines. Send each on one.";
    return MHD_YES;
}

static Headers read_headers(const Exchange *exchange)
{
    Headers headers = {.fault = exchange->connection->target_fault};
    MHD_get_connection_values_n(exchange->connection->http, MHD_HEADER_KIND, add_header, &headers);
    if (headers.is_chunked && exchange->is_http_1_0)
        headers.fault = "HTTP/1.0 has no Transfer-Encoding. Send Content-Length.";
    if (!headers.fault && !headers.has_host && !exchange->is_http_1_0)
        headers.fault = "There is no Host header, which HTTP/1.1 requires.";
    return headers;
}

static void name_request(Exchange *exchange, Text clients_id)
{
    char *id = exchange->report.id;
    if (clients_id.size > 0)
        memcpy(id, clients_id.bytes, clients_id.size);
    else
        snprintf(id, sizeof exchange->report.id, "%016" PRIx64,
                 random_next(&exchange->service->request_ids));
}

/* No more than could ever be held, with room to spare for a reply. */
static size_t most_body_bytes(const Exchange *exchange)
{
    const Service *service = exchange->service;
    const int mib = exchange->route->kind == ROUTE_BATCH ? service->settings->max_batch_mib
                                                         : service->settings->max_body_mib;
    const int room_mib = (int)(service->memory.transfers.limit / MIB) - SPARE_MIB;
    return (size_t)MIN(mib, MAX(room_mib, 1)) * MIB;
}

static enum MHD_Result refuse_body(Exchange *exchange)
{
    Problem problem;
    problem_set(&problem, PROBLEM_BODY_TOO_LARGE, "The body is larger than %zu MiB. %s",
                most_body_bytes(exchange) / MIB,
                exchange->route->kind == ROUTE_BATCH
                    ? "Split the batch into smaller ones."
                    : "Send a smaller puzzle, or many as a batch.");
    return respond_with_problem(exchange, &problem, NULL);
}

/* A reply at this point skips the body and ends the connection. */
static enum MHD_Result begin(Exchange *exchange, const char *version)
{
    exchange->is_http_1_0 = !strcmp(version, MHD_HTTP_VERSION_1_0);
    const Headers headers = read_headers(exchange);
    Memory *memory = &exchange->service->memory;
    const bool is_small = !headers.is_chunked && headers.length <= SMALL_BODY_BYTES;
    exchange->body_arena.budget = is_small ? &memory->all : &memory->transfers;
    exchange->expected_bytes =
        headers.is_chunked ? most_body_bytes(exchange) : (size_t)headers.length;
    exchange->call.format = headers_prefer_text(&headers) ? FORMAT_TEXT : FORMAT_JSON;
    name_request(exchange, headers.request_id);
    if (!headers.fault && (size_t)headers.length <= most_body_bytes(exchange))
        return MHD_YES;

    exchange->connection->has_unread_body = true;
    if (!headers.fault)
        return refuse_body(exchange);
    Problem problem;
    problem_set(&problem, PROBLEM_BAD_REQUEST, "%s", headers.fault);
    return respond_with_problem(exchange, &problem, NULL);
}

/* Memory follows what has arrived, not what was announced, but never passes what can still come. */
static void make_room(Exchange *exchange)
{
    Buffer *body = &exchange->body;
    const size_t size = exchange->report.bytes_in;
    if (size < body->capacity)
        return;
    body->capacity = MIN(size + size / 2, exchange->expected_bytes) + 1;
    body->failed = !ARENA_RESIZE(body->arena, body->bytes, body->capacity);
}

/* No reply can be sent in the middle of a body, so one that is not wanted is read and dropped. */
static void collect(Exchange *exchange, Text bytes)
{
    Buffer *body = &exchange->body;
    exchange->report.bytes_in += bytes.size;
    if (!exchange->is_for_workers || exchange->report.bytes_in > most_body_bytes(exchange))
        body->failed = true;
    if (!body->failed)
        make_room(exchange);
    if (!body->failed)
        buffer_add_text(body, bytes);
    if (body->failed)
        arena_release_all(&exchange->body_arena);
}

static enum MHD_Result answer(Exchange *exchange)
{
    if (exchange->stage != STAGE_RECEIVING)
        return call_continue(exchange);
    if (!exchange->is_for_workers)
        return page_answer(exchange);
    if (exchange->report.bytes_in > most_body_bytes(exchange))
        return refuse_body(exchange);
    return call_start(exchange);
}

enum MHD_Result receive_request(void *service, struct MHD_Connection *http, const char *target,
                                const char *method, const char *version, const char *upload,
                                size_t *upload_size, void **context)
{
    Exchange *exchange = *context;
    if (!exchange) {
        Connection *connection = connection_of(http);
        if (connection && !leaves_room_for_reply(http)) {
            connection_refuse_head(connection);
            return MHD_NO;
        }
        if (connection)
            *context = exchange_open(service, connection, path_of_target(target), method);
        if (!*context)
            return MHD_queue_response(http, MHD_HTTP_SERVICE_UNAVAILABLE,
                                      ((Service *)service)->out_of_memory);
        return begin(*context, version);
    }
    if (*upload_size == 0)
        return answer(exchange);
    collect(exchange, (Text){upload, *upload_size});
    *upload_size = 0;
    exchange->service->has_moved |= exchange->report.bytes_in != exchange->expected_bytes;
    return MHD_YES;
}

void receive_completion(void *service, struct MHD_Connection *http, void **context,
                        enum MHD_RequestTerminationCode code)
{
    ((Service *)service)->has_moved = true;
    Connection *connection = connection_of(http);
    if (*context)
        exchange_end(*context, code == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    /* Version 0.9 fails to send its own 431 when the cookies all but fill the buffer. */
    else if (connection && code == MHD_REQUEST_TERMINATED_WITH_ERROR &&
             connection_was_sent_nothing(connection))
        connection_refuse_head(connection);
}
