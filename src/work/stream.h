/* Runs a series of jobs on all the workers, and gives their results back in order.
 *
 * Jobs are handed out in pieces of a few milliseconds, each a task of the heavy lane. The stream
 * works only a few megabytes ahead of its reader, so its memory does not grow with the series.
 * Call these functions on the thread that calls `scheduler_collect`. */
#pragma once

#include "api/endpoints/batch.h"
#include "work/scheduler.h"

typedef struct {
    void *context; /* the source's; it and the record's text must last until the result is popped */
    union {
        BatchRecord record;
        size_t index;
    };
} Job;

typedef enum { SUPPLY_JOB, SUPPLY_LATER, SUPPLY_END } Supply;

/* Where the jobs come from. */
typedef struct {
    /* It must not block. After SUPPLY_LATER it is asked again at `stream_fill`, or as jobs end. */
    Supply (*next)(void *context, Job *job);
    /* On a worker: appends to the task's reply. False ends the supply, and stops later jobs. */
    bool (*run)(const Job *job, Task *task);
    void *context;
} Source;

typedef struct {
    Job job;
    Text output;
    ReplyOutcome outcome;
    const char *fault; /* the check that a solver failed, or NULL */
} Result;

typedef enum {
    STREAM_FLOWING,
    STREAM_ENDED,  /* the last result has been popped */
    STREAM_BROKEN, /* abandoned, or out of memory even for an error line */
} StreamState;

typedef struct {
    Scheduler *scheduler;
    Source source;
    /* For all the jobs, or 0. The clock stops while the stream only waits for its reader. */
    int64_t time_limit_ns;
    void (*on_progress)(void *owner); /* after each piece, if set; it may close the stream */
    void *owner;
} StreamRules;

typedef struct {
    StreamRules rules;
    StreamState state;
    bool ends_early; /* a job has ended the supply */
    int running;     /* pieces that are with the scheduler */
    uint64_t states;
    int64_t solve_ns;

    TAILQ_HEAD(, Piece) pieces;
    TaskGroup group;
    bool is_supplied;  /* the source has ended */
    bool is_hurried;   /* searches end as soon as they begin */
    size_t held_bytes; /* by pieces that are done */
    size_t jobs_per_piece;
    int64_t deadline_ns, idle_since_ns;
    Arena arena;
} Stream;

/* Starts the work. The stream must stay where it is until it is closed. */
void stream_open(Stream *stream, StreamRules rules);

/* Starts what work there is room for. Call it when a source that said SUPPLY_LATER has more. */
void stream_fill(Stream *stream);

/* The next result, which lasts until `stream_pop`; or NULL, if it is not ready or none is left. */
const Result *stream_peek(const Stream *stream);
void stream_pop(Stream *stream);

/* Stops every search, now and to come. Each job still gets its result. */
void stream_hurry(Stream *stream);

/* Stops every search, and starts no more. */
void stream_abandon(Stream *stream);

/* Once no piece is running. A stream that is all zeros may be closed too. */
void stream_close(Stream *stream);
