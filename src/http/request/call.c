#include "http/request/call.h"

#include "http/request/respond.h"
#include "http/request/streaming.h"

enum { MOST_POLLED = 128 };

static const char picture_policy[] = "default-src 'none'; style-src 'unsafe-inline'; sandbox";

typedef struct {
    Arena *arena;
    QueryParameter *parameters;
    size_t count;
} Query;

/* The connection's own copy goes when the client does, which may be while a worker reads. */
static Text copy_text(Arena *arena, const char *bytes, size_t size)
{
    char *copy = arena_take(arena, size, 1);
    if (copy && size > 0)
        memcpy(copy, bytes, size);
    return (Text){copy, size};
}

static enum MHD_Result add_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                     size_t name_size, const char *value, size_t value_size)
{
    (void)kind;
    Query *query = context;
    if (name_size > 0 || value_size > 0)
        query->parameters[query->count++] = (QueryParameter){
            copy_text(query->arena, name, name_size), copy_text(query->arena, value, value_size)};
    return MHD_YES;
}

static bool read_query(Exchange *exchange)
{
    struct MHD_Connection *http = exchange->connection->http;
    const int count = MHD_get_connection_values_n(http, MHD_GET_ARGUMENT_KIND, NULL, NULL);
    if (count <= 0)
        return true;
    Arena *arena = &exchange->arena;
    Query query = {arena, arena_take(arena, (size_t)count, sizeof(QueryParameter)), 0};
    if (query.parameters)
        MHD_get_connection_values_n(http, MHD_GET_ARGUMENT_KIND, add_parameter, &query);
    exchange->call.query = query.parameters;
    exchange->call.query_count = query.count;
    return !arena->failed;
}

static void run_endpoint(Task *task)
{
    const Exchange *exchange = task->owner;
    operation_serve(exchange->route->operation, &exchange->call, &task->effort, &task->reply);
}

static void finish_task(Task *task)
{
    Exchange *exchange = task->owner;
    exchange->stage = STAGE_WORKED;
    if (task->effort.halt == HALT_FAULT)
        exchange_report_fault(exchange, task->effort.fault);
    if (exchange->connection)
        connection_resume(exchange->connection);
    exchange_free_if_unused(exchange);
}

enum MHD_Result call_start(Exchange *exchange)
{
    Service *service = exchange->service;
    Call *call = &exchange->call;
    if (exchange->body.failed || !read_query(exchange))
        return respond_overloaded(exchange);
    call->body = exchange->body.size > 0 ? buffer_text(&exchange->body) : text_of("");
    call->started_ns = monotonic_ns();
    call->max_time_limit_ms = service->settings->max_time_limit_ms;
    const bool is_stream = exchange->route->kind != ROUTE_CALL;
    exchange->task = (Task){
        .run = is_stream ? streaming_prepare : run_endpoint,
        .on_done = finish_task,
        .owner = exchange,
        .deadline_ns = call->started_ns + (int64_t)call->max_time_limit_ms * NS_PER_MS,
        .input_bytes = call->body.size,
        .is_background = is_stream,
        .stop = service->is_out_of_grace,
    };
    if (!scheduler_submit(&service->scheduler, &exchange->task))
        return respond_overloaded(exchange);
    exchange->stage = STAGE_WORKING;
    exchange->connection->deadline_ns = 0;
    return MHD_YES;
}

/* A connection that is left without a reply is asked for one on every turn of the loop. For the
 * moment that a light task takes, that is cheaper than the system calls of a suspension. */
static void wait_for_task(Exchange *exchange)
{
    const Task *task = &exchange->task;
    if (!task_is_light(task) || task->scheduler->light_load > MOST_POLLED)
        connection_suspend(exchange->connection);
}

static enum MHD_Result send_reply(Exchange *exchange)
{
    const Task *task = &exchange->task;
    Report *report = &exchange->report;
    report->solve_ns = task->solve_ns;
    report->queue_ns = monotonic_ns() - exchange->call.started_ns - task->solve_ns;
    report->states = task->effort.states;
    arena_release_all(&exchange->body_arena);

    char timing[128] = "";
    Buffer out = {.bytes = timing, .capacity = sizeof timing}; /* too roomy ever to grow */
    buffer_add(&out, "queue;dur=");
    buffer_add_milliseconds(&out, report->queue_ns);
    buffer_add(&out, ", solve;dur=");
    buffer_add_milliseconds(&out, report->solve_ns);
    const bool is_picture = !strcmp(task->reply.content_type, "image/svg+xml");
    const Header headers[] = {
        {"Server-Timing", timing},
        /* A picture that is opened by itself is a document of this origin. */
        {"Content-Security-Policy", is_picture ? picture_policy : NULL},
        {0},
    };
    return respond(exchange, &task->reply, headers);
}

enum MHD_Result call_continue(Exchange *exchange)
{
    if (exchange->stage == STAGE_WORKING) {
        wait_for_task(exchange);
        return MHD_YES;
    }
    if (exchange->task.reply.body.failed) {
        Problem problem;
        task_explain_failure(&exchange->task, &problem);
        return respond_with_problem(exchange, &problem, NULL);
    }
    return exchange->may_stream ? streaming_start(exchange) : send_reply(exchange);
}
