/* What is known of a request once it is over, for the log and the metrics. */
#pragma once

#include "api/reply/problem.h"
#include "http/headers.h"

typedef enum {
    ENDING_OK,
    ENDING_SOLVED,
    ENDING_UNSOLVABLE,
    ENDING_LIMIT_REACHED,
    ENDING_REJECTED,
    ENDING_OVERLOADED,
    ENDING_DISCONNECTED,
    ENDING_TIMED_OUT,
    ENDING_FAULT,
    ENDING_COUNT,
} Ending;

typedef struct {
    char id[REQUEST_ID_MOST + 1];
    const char *client;
    Text method, path;        /* as the client sent them */
    int status;               /* 0 if no reply was begun */
    const char *problem_code; /* or NULL */
    Ending ending;
    int64_t duration_ns, queue_ns, solve_ns;
    size_t bytes_in, bytes_out, lines;
    uint64_t states;
} Report;

void report_reply(Report *report, const Reply *reply);

enum { DURATION_BUCKETS = 18 };

extern const double bucket_seconds[DURATION_BUCKETS]; /* their upper bounds */

/* The reports of one route, summed up. */
typedef struct {
    uint64_t endings[ENDING_COUNT];
    uint64_t durations[DURATION_BUCKETS]; /* each without those before it */
    double seconds;
    uint64_t lines;
} Tally;

void tally_add(Tally *tally, const Report *report);

const char *ending_name(Ending ending);

size_t count_line_ends(Text text);

/* Three digits, of a value below 1000. */
void buffer_add_thousandths(Buffer *buffer, int64_t value);

/* With three decimals. */
void buffer_add_milliseconds(Buffer *buffer, int64_t ns);
