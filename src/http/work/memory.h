/* How the process's memory is shared out. Each budget is a part of the one before it, so long
 * searches cannot crowd out uploads and replies, and neither can crowd out small requests. */
#pragma once

#include "http/startup/settings.h"
#include "search/budget.h"

/* What libmicrohttpd keeps for each connection; a request's headers must fit in it. */
enum { CONNECTION_BUFFER_BYTES = 32 << 10, LOG_BUFFER_BYTES = 4 << 20 };

typedef struct {
    Budget all;      /* small bodies and first tries draw on this directly */
    Budget bulk;     /* large bodies and replies, batches and the express lane */
    Budget searches; /* of the heavy lane */
    size_t most_unbudgeted;
} Memory;

/* False if the settings leave too little for requests. */
bool memory_init(Memory *memory, const Settings *settings);

/* Whether so much that was freed is still resident that a full budget could pass the limit. */
bool memory_needs_trim(const Memory *memory);

/* Hands memory that malloc has kept for reuse back to the system. */
void memory_trim(void);

/* Part of `memory_init`. The benchmark calls it too, to search as a worker does. */
void memory_tune_malloc(void);
