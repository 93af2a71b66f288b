/* Paces the refusals of hard tasks.
 *
 * A task shows itself hard only by using up a try in the light lane, so clients that ignore
 * Retry-After could keep that lane full. A burst is refused at once. A flood that goes on is
 * refused at a steady rate, which leaves most of the lane free, and at most a second late. */
#pragma once

#include "http/work/task.h"

typedef struct {
    TaskList held; /* each until its deadline */
    int workers;
    int64_t next_ns;
} Refusals;

void refusals_init(Refusals *refusals, int workers);

/* Drops the task's reply. */
void refusals_add(Refusals *refusals, Task *task, int64_t now_ns);

/* Calls `on_done` for the tasks that are due. */
void refusals_release(Refusals *refusals, int64_t now_ns);
