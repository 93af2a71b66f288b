#include "puzzles/garage/queue.h"

#include <string.h>

enum { NO_LINK = 0 };

struct QueueLink {
    QueueEntry entry;
    uint32_t next;
};

bool queue_push(Queue *queue, size_t priority, QueueEntry entry)
{
    if (priority >= queue->top_count) {
        const size_t count = 2 * priority + 16;
        if (!ARENA_RESIZE(queue->arena, queue->tops, count))
            return effort_halt(queue->effort, HALT_MEMORY);
        memset(&queue->tops[queue->top_count], 0, (count - queue->top_count) * sizeof *queue->tops);
        queue->top_count = count;
    }
    if (queue->link_count + 1 >= queue->link_room) {
        const uint32_t room = queue->link_room + queue->link_room / 2 + 64;
        if (!ARENA_RESIZE(queue->arena, queue->links, room))
            return effort_halt(queue->effort, HALT_MEMORY);
        queue->link_room = room;
    }
    uint32_t link = queue->free_link;
    if (link == NO_LINK)
        link = ++queue->link_count;
    else
        queue->free_link = queue->links[link].next;
    queue->links[link] = (struct QueueLink){entry, queue->tops[priority]};
    queue->tops[priority] = link;
    if (queue->count++ == 0 || priority < queue->lowest)
        queue->lowest = priority;
    return true;
}

size_t queue_lowest(Queue *queue)
{
    while (queue->tops[queue->lowest] == NO_LINK)
        queue->lowest++;
    return queue->lowest;
}

QueueEntry queue_pop(Queue *queue)
{
    uint32_t *top = &queue->tops[queue_lowest(queue)];
    const uint32_t link = *top;
    *top = queue->links[link].next;
    queue->links[link].next = queue->free_link;
    queue->free_link = link;
    queue->count--;
    return queue->links[link].entry;
}
