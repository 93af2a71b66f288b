/* Decides which lane tries a task, so that hard puzzles never keep easy ones waiting.
 *
 *   light    every request's first try, with an allowance of a few milliseconds
 *   heavy    what needs more starts again here, at low priority, and runs to its deadline
 *   express  while the heavy lane is full, each newcomer gets a few tenths of a second here, so
 *            that a middling puzzle does not wait for the hardest
 *   batch    the light lane's counterpart at lower priority: for the lines of batches, and for
 *            large bodies while the heavy lane is full
 *
 * Only the I/O thread calls these functions. */
#pragma once

#include "http/work/lane.h"
#include "http/work/memory.h"
#include "http/work/refusals.h"

typedef struct {
    const Settings *settings;
    Mailbox mailbox;
    Lane lanes[LANE_COUNT];
    TaskList waiting; /* for the heavy lane, oldest first */
    int waiting_count;
    int hard_count; /* tasks past the light lane, patient ones aside */
    Refusals refusals;
    uint64_t states_searched;
} Scheduler;

/* Call `scheduler_stop` even if this fails. */
bool scheduler_start(Scheduler *scheduler, const Settings *settings, Memory *memory,
                     double cpu_quota);
void scheduler_stop(Scheduler *scheduler);

/* Starts a task in the light, batch or heavy lane. False if the lane's queue is full. */
bool scheduler_submit(Scheduler *scheduler, Task *task, LaneKind lane);

/* Moves on the tasks that came back from a try or ran out of time, calling `on_done` as due. */
void scheduler_collect(Scheduler *scheduler, int64_t now_ns);

/* Hands tasks to the threads. Returns how many milliseconds may pass, up to `most_ms`, before the
 * next `scheduler_collect` if the mailbox's bell does not ring. */
int scheduler_dispatch(Scheduler *scheduler, int most_ms);

/* Tasks that wait for a thread of the lane. */
int scheduler_queue_depth(const Scheduler *scheduler, LaneKind lane);
