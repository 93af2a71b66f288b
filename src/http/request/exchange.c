#include "http/request/exchange.h"

#include "http/request/call.h"
#include "http/request/respond.h"

#include <inttypes.h>
#include <stdlib.h>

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
    Headers headers = {0};
    MHD_get_connection_values_n(exchange->connection->http, MHD_HEADER_KIND, add_header, &headers);
    if (headers.is_chunked && exchange->is_http_1_0)
        headers.fault = "HTTP/1.0 has no Transfer-Encoding. Send Content-Length.";
    return headers;
}

static void name_request(Exchange *exchange, Text clients_id)
{
    char *id = exchange->record.id;
    if (clients_id.size > 0)
        memcpy(id, clients_id.bytes, clients_id.size);
    else
        snprintf(id, sizeof exchange->record.id, "%016" PRIx64,
                 random_next(&exchange->service->request_ids));
}

static Exchange *open_exchange(Service *service, Connection *connection, const char *path,
                               const char *method)
{
    Exchange *exchange = connection ? malloc(sizeof *exchange) : NULL;
    if (!exchange)
        return NULL;
    const Route *route = route_find(path);
    *exchange = (Exchange){
        .service = service,
        .connection = connection,
        .route = route,
        .page = route_page(route, method),
        .begun_ns = monotonic_ns(),
        .record = {.client = connection->client.host,
                   .method = text_of(method),
                   .path = text_of(path)},
        .stop = service->is_out_of_grace,
        .arena = {.budget = &service->memory.all},
        .body = {.arena = &exchange->body_arena},
    };
    service->exchange_count++;
    connection->stop = &exchange->stop;
    connection_await_transfer(connection, exchange->begun_ns);
    return exchange;
}

static size_t most_body_bytes(const Exchange *exchange)
{
    const Settings *settings = exchange->service->settings;
    return (size_t)(exchange->route->is_batch ? settings->max_batch_mib : settings->max_body_mib) *
           MIB;
}

static enum MHD_Result refuse_body(Exchange *exchange)
{
    Problem problem;
    problem_set(&problem, PROBLEM_BODY_TOO_LARGE, "The body is larger than %zu MiB. %s",
                most_body_bytes(exchange) / MIB,
                exchange->route->is_batch ? "Split the batch into smaller ones."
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
    exchange->body_arena.budget = is_small ? &memory->all : &memory->bulk;
    exchange->call.prefers_text = headers_prefer_text(&headers);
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

/* No reply can be sent in the middle of a body, so one that is not wanted is read and dropped. */
static void receive(Exchange *exchange, Text bytes)
{
    Buffer *body = &exchange->body;
    exchange->record.bytes_in += bytes.size;
    if (exchange->page || exchange->record.bytes_in > most_body_bytes(exchange))
        body->failed = true;
    if (!body->failed)
        buffer_add_text(body, bytes);
    if (body->failed)
        arena_release_all(&exchange->body_arena);
}

static enum MHD_Result answer(Exchange *exchange)
{
    if (exchange->stage != STAGE_RECEIVING)
        return call_continue(exchange);
    if (exchange->page)
        return exchange->page(exchange);
    if (exchange->record.bytes_in > most_body_bytes(exchange))
        return refuse_body(exchange);
    return call_start(exchange);
}

enum MHD_Result exchange_handle(void *service, struct MHD_Connection *http, const char *path,
                                const char *method, const char *version, const char *upload,
                                size_t *upload_size, void **context)
{
    Exchange *exchange = *context;
    if (!exchange) {
        *context = open_exchange(service, connection_of(http), path, method);
        if (!*context)
            return MHD_queue_response(http, MHD_HTTP_SERVICE_UNAVAILABLE,
                                      ((Service *)service)->out_of_memory);
        return begin(*context, version);
    }
    if (*upload_size == 0)
        return answer(exchange);
    receive(exchange, (Text){upload, *upload_size});
    *upload_size = 0;
    exchange->service->has_moved = true;
    return MHD_YES;
}

static void report(Exchange *exchange, bool was_delivered, int64_t now_ns)
{
    Service *service = exchange->service;
    Record *record = &exchange->record;
    const PeerState peer = exchange->connection->peer;
    if (peer == PEER_TIMED_OUT)
        record->ending = ENDING_TIMED_OUT;
    else if (peer == PEER_LEFT || (!was_delivered && record->ending != ENDING_OVERLOADED))
        record->ending = ENDING_DISCONNECTED;
    record->duration_ns = now_ns - exchange->begun_ns;
    metrics_count(&service->metrics, exchange->route, record);
    if (service->settings->log)
        log_request(&service->log, record);
}

void exchange_complete(void *service, struct MHD_Connection *http, void **context,
                       enum MHD_RequestTerminationCode code)
{
    (void)http;
    ((Service *)service)->has_moved = true;
    Exchange *exchange = *context;
    if (!exchange)
        return;
    const int64_t now_ns = monotonic_ns();
    call_abandon(exchange);
    report(exchange, code == MHD_REQUEST_TERMINATED_COMPLETED_OK, now_ns);
    connection_await_request(exchange->connection, now_ns);
    exchange->connection = NULL;
    exchange_free_if_unused(exchange);
}

void exchange_free_if_unused(Exchange *exchange)
{
    if (exchange->connection || exchange->stage == STAGE_WORKING || exchange->stream.running > 0)
        return;
    stream_close(&exchange->stream);
    task_release_reply(&exchange->task);
    arena_release_all(&exchange->body_arena);
    arena_release_all(&exchange->arena);
    exchange->service->exchange_count--;
    free(exchange);
}
