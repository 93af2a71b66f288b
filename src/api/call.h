/* A request, with HTTP taken off. */
#pragma once

#include "api/text.h"

#include <stdint.h>

typedef struct {
    Text name, value; /* decoded, and otherwise unchecked */
} QueryParameter;

typedef struct {
    Text body;
    const QueryParameter *query;
    size_t query_count;
    bool prefers_text;    /* to JSON; a line of a batch is then a row of tab-separated columns */
    bool wants_colour;    /* in that text */
    bool is_command_line; /* so advice names no path and no flag of curl */
    const char *file;     /* where a batch came from, if its replies should say so */
    size_t line;          /* in a batch, the line that `body` is, from 1; otherwise 0 */
    bool is_query_only;   /* only the query is checked, and only a refusal is written */
    int64_t started_ns;   /* the time limit counts from here */
    int max_time_limit_ms;
} Call;
