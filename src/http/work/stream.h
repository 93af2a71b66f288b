/* Answers a batch on many workers at once, and gives the replies back in order.
 *
 * It works only a few megabytes ahead of its reader. Only the I/O thread calls these functions. */
#pragma once

#include "api/batch.h"
#include "http/work/scheduler.h"

typedef struct {
    Batch batch; /* the call's body is the whole of it */
    Scheduler *scheduler;
    Budget *budget;
    const atomic_bool *stop_easy, *stop_hard; /* for the lines in the batch and the heavy lane */
    int64_t deadline_ns;
    void (*on_progress)(void *owner); /* after each task; it may close the stream */
    void *owner;
} StreamSource;

typedef enum {
    STREAM_FLOWING,
    STREAM_ENDED,
    STREAM_BROKEN, /* abandoned, or out of memory even for an error line */
} StreamState;

typedef struct {
    StreamSource source;
    StreamState state;
    int running; /* tasks that are with the scheduler */
    size_t lines_answered;
    uint64_t states;
    int64_t solve_ns;

    TAILQ_HEAD(, Piece) pieces;
    size_t held_bytes; /* by finished pieces */
    size_t read_at;    /* in the first piece's reply */
    size_t lines_per_piece;
    Arena arena;
} Stream;

/* Starts the work. False, with nothing to close, if there is no memory. */
bool stream_open(Stream *stream, StreamSource source);

/* Whether `stream_read` would give bytes or find the end. */
bool stream_is_ready(const Stream *stream);

/* Returns how many bytes it copied. */
size_t stream_read(Stream *stream, char *bytes, size_t room);

/* Starts no more work. */
void stream_abandon(Stream *stream);

/* Once no task is running. A stream that is all zeros may be closed too. */
void stream_close(Stream *stream);
