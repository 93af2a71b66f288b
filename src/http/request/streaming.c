#include "http/request/streaming.h"

#include "http/request/respond.h"

#include <sys/param.h>

static void notice_progress(void *owner)
{
    Exchange *exchange = owner;
    Connection *connection = exchange->connection;
    if (connection && connection->peer == PEER_TIMED_OUT)
        stream_abandon(&exchange->stream);
    if (connection && stream_is_ready(&exchange->stream))
        connection_resume(connection);
    exchange_free_if_unused(exchange);
}

/* Without chunks, or without their last, the end of the reply is the end of the connection. */
static ssize_t end_of_lines(Exchange *exchange)
{
    const bool is_broken = exchange->stream.state == STREAM_BROKEN;
    if (is_broken || exchange->is_http_1_0)
        connection_expect_close(exchange->connection);
    if (!is_broken)
        return MHD_CONTENT_READER_END_OF_STREAM;
    exchange->record.ending = ENDING_OVERLOADED;
    return MHD_CONTENT_READER_END_WITH_ERROR;
}

static ssize_t read_lines(void *context, uint64_t position, char *bytes, size_t room)
{
    (void)position;
    Exchange *exchange = context;
    Stream *stream = &exchange->stream;
    const size_t size = stream_read(stream, bytes, room);
    exchange->record.bytes_out += size;
    exchange->service->has_moved = true;
    /* A reader has until the batch's own deadline, and one timeout more, as long as it reads. */
    connection_await_transfer(exchange->connection,
                              MIN(monotonic_ns(), stream->source.deadline_ns));
    if (size > 0)
        return (ssize_t)size;
    if (stream->state != STREAM_FLOWING)
        return end_of_lines(exchange);
    connection_suspend(exchange->connection);
    return 0;
}

enum MHD_Result streaming_start(Exchange *exchange)
{
    Service *service = exchange->service;
    const Settings *settings = service->settings;
    const StreamSource source = {
        .batch = {exchange->route->endpoint, exchange->call, (size_t)settings->max_body_mib * MIB},
        .scheduler = &service->scheduler,
        .budget = &service->memory.bulk,
        /* A client that has hung up may still read. If it does not, the next write shows it. */
        .stop_easy = &service->is_out_of_grace,
        .stop_hard = &exchange->stop,
        .deadline_ns = exchange->call.started_ns + (int64_t)settings->max_batch_time_ms * NS_PER_MS,
        .on_progress = notice_progress,
        .owner = exchange,
    };
    if (!stream_open(&exchange->stream, source))
        return respond_overloaded(exchange);
    exchange->stage = STAGE_STREAMING;
    return respond_with_stream(exchange, read_lines);
}

void streaming_end(Exchange *exchange)
{
    Stream *stream = &exchange->stream;
    stream_abandon(stream);
    exchange->record.batch_lines = stream->lines_answered;
    exchange->record.solve_ns = stream->solve_ns;
    exchange->record.states = stream->states;
}
