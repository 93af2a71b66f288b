/* A line of JSON for each request. A thread of its own does the writing, so a reader that falls
 * behind or leaves costs lines, which are counted, and never stalls the service. */
#pragma once

#include "http/report/report.h"

#include <pthread.h>
#include <time.h>

typedef struct {
    int fd;
    pthread_t writer;
    atomic_size_t dropped_lines;
    time_t stamp_second;
    char stamp[32]; /* that second, as text */
    Budget budget;
    Arena taken; /* holds the lines that the writer is busy with */

    pthread_mutex_t lock;
    pthread_cond_t has_lines;
    Arena arena;
    Buffer lines;
    bool is_closing;
} Log;

bool log_open(Log *log, int fd, size_t most_bytes);

/* For one thread only. */
void log_request(Log *log, const Report *report);
void log_fault(Log *log, const Report *report, const char *route, const char *fault);

/* Gives the reader a second to take the last lines. A writer that is still stuck then is left to
 * end with the process, so the Log must be static. */
void log_close(Log *log);
