/* The event loop, and the steps by which it winds down.
 *
 * Passing a request to a worker and its reply back takes as long as solving a small board. So
 * while requests come one at a time, the I/O thread lends the loop to a worker, which reads, solves
 * and replies by itself. That worker leaves the loop for as long as it solves, with an alarm set:
 * any event then wakes the I/O thread, which takes the loop back. No search can hold it up. */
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
    int alarm; /* an epoll set that holds only the set of all events */

    Phase phase;
    int64_t phase_end_ns;
    int64_t next_tick_ns;
    int64_t next_due_ns; /* of the connections; 0 unless the last turn ended with a tick */
    int64_t last_active_ns;
    bool has_freed_place; /* the last run of libmicrohttpd closed a connection */
    bool is_at_rest;      /* no request has come since spare memory was handed back */
} Loop;

bool loop_open(Loop *loop);

/* Returns after SIGTERM or SIGINT, once no request is left. */
void loop_run(Loop *loop);

/* For the scheduler's rules, with the Loop as the context. */
Task *loop_stand_in(void *context);
