/* One request and its reply, from the headers to the last byte sent.
 *
 * It passes one way through this folder: receive.c reads it, pages.c, call.c or streaming.c
 * answers it, and respond.c sends the reply. */
#pragma once

#include "http/service.h"
#include "work/sources.h"

typedef enum {
    STAGE_RECEIVING,
    STAGE_WORKING, /* its task is with the scheduler */
    STAGE_WORKED,  /* the task is back */
    STAGE_STREAMING,
} Stage;

typedef struct {
    Service *service;
    Connection *connection; /* NULL once the request is over; tasks may outlast it */
    const Route *route;
    Stage stage;
    bool is_for_workers; /* or else a page answers it */
    bool is_http_1_0;
    int64_t begun_ns;
    Report report;

    Arena arena; /* for small things: the query, and replies written in the event loop */
    Arena body_arena;
    Buffer body;
    size_t expected_bytes; /* of the body, at most */
    Call call;
    Task task; /* answers the call, or decides whether a stream may begin */

    bool may_stream; /* that decision */
    BatchJobs batch;
    Pack *pack;
    PackJobs *pack_jobs;
    Stream stream;
    size_t sent_of_result; /* bytes of the stream's next result that is not empty */
} Exchange;

/* NULL if there is no memory. */
Exchange *exchange_open(Service *service, Connection *connection, const char *path,
                        const char *method);

/* Counts and logs the request, and stops whatever work is left. */
void exchange_end(Exchange *exchange, bool was_delivered);

/* Frees an exchange that has ended and has no task out. */
void exchange_free_if_unused(Exchange *exchange);

/* Counts a solver's failed check, and logs it at once. */
void exchange_report_fault(Exchange *exchange, const char *fault);
