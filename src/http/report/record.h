/* What is known of a request once it is over, for the log and the metrics. */
#pragma once

#include "api/reply/problem.h"
#include "http/request/headers.h"

typedef enum {
    ENDING_OK,
    ENDING_SOLVED,
    ENDING_UNSOLVABLE,
    ENDING_LIMIT_REACHED,
    ENDING_REJECTED,
    ENDING_OVERLOADED,
    ENDING_DISCONNECTED,
    ENDING_TIMED_OUT,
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
    size_t bytes_in, bytes_out, batch_lines;
    uint64_t states;
} Record;

void record_reply(Record *record, const Reply *reply);

const char *ending_name(Ending ending);

/* Three digits, of a value below 1000. */
void buffer_add_thousandths(Buffer *buffer, int64_t value);

/* With three decimals. */
void buffer_add_milliseconds(Buffer *buffer, int64_t ns);
