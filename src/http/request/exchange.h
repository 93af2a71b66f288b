/* One request and its reply, from the headers to the last byte sent. */
#pragma once

#include "http/service.h"
#include "http/work/stream.h"

typedef enum {
    STAGE_RECEIVING,
    STAGE_WORKING, /* its task is with the scheduler */
    STAGE_WORKED,  /* the task is back */
    STAGE_STREAMING,
} Stage;

typedef struct Exchange {
    Service *service;
    Connection *connection; /* NULL once the request is over; tasks may outlast it */
    const Route *route;
    Page *page; /* NULL if the route's endpoint answers */
    Stage stage;
    bool is_http_1_0;
    int64_t begun_ns;
    Record record;
    atomic_bool stop;

    Arena arena; /* for small things: the query, and replies written on the I/O thread */
    Arena body_arena;
    Buffer body;
    Call call;
    Task task;
    Stream stream;
} Exchange;

/* libmicrohttpd's access handler and its MHD_OPTION_NOTIFY_COMPLETED. The closure is the Service.
 */
enum MHD_Result exchange_handle(void *service, struct MHD_Connection *http, const char *path,
                                const char *method, const char *version, const char *upload,
                                size_t *upload_size, void **context);
void exchange_complete(void *service, struct MHD_Connection *http, void **context,
                       enum MHD_RequestTerminationCode code);

/* Frees an exchange that is over and has no task out. */
void exchange_free_if_unused(Exchange *exchange);
