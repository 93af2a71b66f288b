/* The state that all requests share. It belongs to the I/O thread. */
#pragma once

#include "http/connections.h"
#include "http/report/log.h"
#include "http/report/metrics.h"
#include "http/work/scheduler.h"
#include "search/random.h"

typedef struct Service {
    const Settings *settings;
    Memory memory;
    Scheduler scheduler;
    Connections connections;
    Metrics metrics;
    Log log;
    Random request_ids;
    struct MHD_Response *out_of_memory; /* a 503 that is ready when nothing else can be built */
    int exchange_count;
    bool is_draining;
    atomic_bool is_out_of_grace; /* searches end as soon as they begin */
    bool has_moved;              /* a callback has given libmicrohttpd more to do */
} Service;
