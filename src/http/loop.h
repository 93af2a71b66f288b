/* The I/O thread's event loop, and the steps by which it winds down. */
#pragma once

#include "http/service.h"

typedef enum {
    PHASE_SERVING,
    PHASE_DELAY, /* not ready, but still accepting, until the load balancer has noticed */
    PHASE_GRACE, /* accepted requests run on */
    PHASE_FLUSH, /* searches are stopped, and their replies go out */
    PHASE_CUT,   /* clients that are still there are cut off */
} Phase;

typedef struct {
    Service *service;
    struct MHD_Daemon *daemon;
    int listener, signals;

    Phase phase;
    int64_t phase_end_ns;
    int64_t next_tick_ns;
    int64_t next_due_ns; /* of the connections, at the last tick; 0 after any event */
    int64_t last_active_ns;
    bool is_at_rest; /* no request has come since spare memory was handed back */
} Loop;

bool loop_open(Loop *loop);

/* Returns after SIGTERM or SIGINT, once no request is left. */
void loop_run(Loop *loop);
