/* The states that wait in a best-first search, as a stack for each priority. Priorities are small
 * numbers, such as the estimated length of a plan, and the lowest comes first. */
#pragma once

#include "search/arena.h"
#include "search/effort.h"

typedef struct {
    uint32_t state;
    uint32_t cost; /* of reaching it; the entry is stale if that has fallen since */
} QueueEntry;

/* Start with all zero but `arena` and `effort`. */
typedef struct {
    Arena *arena;
    Effort *effort;
    size_t count;
    struct QueueLink *links; /* numbered from 1 */
    uint32_t link_count, link_room, free_link;
    uint32_t *tops; /* by priority */
    size_t top_count, lowest;
} Queue;

/* False, with the effort halted, if memory ran out. */
bool queue_push(Queue *queue, size_t priority, QueueEntry entry);

/* Both take a queue that is not empty. */
size_t queue_lowest(Queue *queue);
QueueEntry queue_pop(Queue *queue);
