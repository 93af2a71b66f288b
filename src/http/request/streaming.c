#include "http/request/streaming.h"

#include "http/request/respond.h"

#include <sys/param.h>

static bool prepare_batch(Exchange *exchange, Task *task)
{
    const Settings *settings = exchange->service->settings;
    BatchJobs *jobs = &exchange->batch;
    jobs->batch = (Batch){exchange->route->operation, exchange->call,
                          .max_line_bytes = (size_t)settings->max_body_mib * MIB};
    jobs->batch.call.format = FORMAT_JSON;
    jobs->records = batch_records(&jobs->batch, exchange->call.body, false);
    return batch_accepts(&jobs->batch, jobs->records, (size_t)settings->max_batch_lines,
                         &task->effort, &task->reply);
}

static bool prepare_pack(Exchange *exchange, Task *task)
{
    Budget *budget = &exchange->service->memory.transfers;
    exchange->call.format = FORMAT_JSON;
    exchange->pack = pack_open(&exchange->call, budget, &task->reply);
    if (!exchange->pack)
        return false;
    exchange->pack_jobs = pack_jobs_open(exchange->pack, budget);
    task->reply.body.failed = !exchange->pack_jobs;
    return exchange->pack_jobs;
}

void streaming_prepare(Task *task)
{
    Exchange *exchange = task->owner;
    exchange->may_stream =
        (exchange->route->kind == ROUTE_PACK ? prepare_pack : prepare_batch)(exchange, task);
}

static void notice_progress(void *owner)
{
    Exchange *exchange = owner;
    const Stream *stream = &exchange->stream;
    if (exchange->connection && (stream->state != STREAM_FLOWING || stream_peek(stream)))
        connection_resume(exchange->connection);
    exchange_free_if_unused(exchange);
}

static void count_result(Exchange *exchange, const Result *result)
{
    exchange->report.lines += count_line_ends(result->output);
    if (result->fault)
        exchange_report_fault(exchange, result->fault);
}

/* Returns how many bytes it copied. */
static size_t copy_results(Exchange *exchange, char *bytes, size_t room)
{
    size_t copied = 0;
    for (const Result *result = NULL; copied < room && (result = stream_peek(&exchange->stream));) {
        const Text unsent =
            text_from(result->output, MIN(exchange->sent_of_result, result->output.size));
        const size_t size = MIN(room - copied, unsent.size);
        memcpy(bytes + copied, unsent.bytes, size);
        copied += size;
        exchange->sent_of_result += size;
        if (size == unsent.size) {
            count_result(exchange, result);
            exchange->sent_of_result -= result->output.size;
            stream_pop(&exchange->stream);
        }
    }
    return copied;
}

/* Every line begins with a brace, so that can go ahead of a line that is sure to come. */
static size_t copy_probe(Exchange *exchange, char *bytes)
{
    const Stream *stream = &exchange->stream;
    if (!connection_take_probe(exchange->connection) || stream->state != STREAM_FLOWING ||
        stream->ends_early ||
        (exchange->pack && exchange->report.lines == pack_size(exchange->pack)))
        return 0;
    bytes[0] = '{';
    exchange->sent_of_result = 1;
    return 1;
}

static ssize_t read_lines(void *context, uint64_t position, char *bytes, size_t room)
{
    (void)position;
    Exchange *exchange = context;
    Connection *connection = exchange->connection;
    size_t size = copy_results(exchange, bytes, room);
    if (size == 0)
        size = copy_probe(exchange, bytes);
    exchange->report.bytes_out += size;
    exchange->service->has_moved = true;
    connection_await_transfer(connection);
    if (size > 0)
        return (ssize_t)size;
    switch (exchange->stream.state) {
    case STREAM_FLOWING:
        connection_suspend(connection);
        return 0;
    case STREAM_ENDED:
        if (exchange->is_http_1_0) /* it has no chunks, so only that ends the reply */
            connection_expect_close(connection);
        return MHD_CONTENT_READER_END_OF_STREAM;
    case STREAM_BROKEN:
        break;
    }
    exchange->report.ending = ENDING_OVERLOADED;
    connection_break_off(connection);
    return MHD_CONTENT_READER_END_WITH_ERROR;
}

enum MHD_Result streaming_start(Exchange *exchange)
{
    Service *service = exchange->service;
    const StreamRules rules = {
        .scheduler = &service->scheduler,
        .source =
            exchange->pack_jobs ? pack_source(exchange->pack_jobs) : batch_source(&exchange->batch),
        .time_limit_ns = (int64_t)service->settings->max_batch_time_ms * NS_PER_MS,
        .on_progress = notice_progress,
        .owner = exchange,
    };
    exchange->stage = STAGE_STREAMING;
    stream_open(&exchange->stream, rules);
    if (exchange->stream.state == STREAM_BROKEN)
        return respond_overloaded(exchange);
    if (exchange->task.stop) /* since its task began */
        exchange->connection->stop_request(exchange);
    connection_begin_stream(exchange->connection);
    return respond_with_stream(exchange, read_lines);
}
