/* A request, with HTTP taken off. */
#pragma once

#include "api/text.h"

#include <stdint.h>

typedef struct {
    Text name, value; /* decoded, and otherwise unchecked */
} QueryParameter;

typedef enum {
    FORMAT_JSON,
    FORMAT_TEXT, /* for a terminal, in full */
    FORMAT_ROW,  /* for a terminal, as one of many: a line of tab-separated columns */
} Format;

typedef struct {
    Text body;
    const QueryParameter *query;
    size_t query_count;
    Format format;
    bool wants_colour;    /* in text */
    bool is_command_line; /* so advice names no path and no flag of curl */
    const char *file;     /* where a batch came from, if its replies should say so */
    size_t line;          /* in a batch, the line that `body` is, from 1; otherwise 0 */
    int64_t started_ns;   /* the time limit counts from here */
    int max_time_limit_ms;
} Call;

/* An endpoint's own work, once the call's fields are read: it reads its puzzle, searches and writes
 * the answer; or returns false to refuse. */
struct Request;
typedef bool Handler(struct Request *request);
