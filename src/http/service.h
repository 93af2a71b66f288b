/* The state that all requests share. It belongs to the thread that runs the event loop. */
#pragma once

#include "http/connections.h"
#include "http/report/log.h"
#include "http/request/routes.h"
#include "search/random.h"
#include "work/scheduler.h"

typedef struct {
    const Settings *settings;
    Routes routes;
    Memory memory;
    Scheduler scheduler;
    Connections connections;
    Log log;
    Tally tallies[MOST_ROUTES]; /* in the order of the routes */
    uint64_t solver_faults;
    time_t start_time;
    Random request_ids;
    struct MHD_Response *out_of_memory; /* a 503 that is ready when nothing else can be built */
    int exchange_count;
    bool is_draining;
    bool is_out_of_grace; /* searches end as soon as they begin */
    bool has_moved;       /* a callback has given libmicrohttpd more to do */
} Service;
