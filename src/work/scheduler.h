/* Runs tasks so that hard puzzles never keep easy ones waiting, and no work is done twice.
 *
 * A task starts in the light lane: a few threads at normal priority, first come first served. If
 * it outgrows that lane, in time or in memory, its thread moves with it to the heavy lane (see
 * heavy.h) at low priority, and a new thread takes its place.
 *
 * One thread at a time, the scheduler's owner, calls these functions. */
#pragma once

#include "api/reply/problem.h"
#include "work/heavy.h"
#include "work/threads.h"

typedef struct {
    Memory *memory;
    int workers;      /* tasks that run at once, in each lane */
    int light_queue;  /* requests that may wait to start */
    int heavy_queue;  /* requests that may be paused in the heavy lane */
    int niceness;     /* added in the heavy lane */
    double cpu_quota; /* in CPUs; 0 for none */
    /* Needed for `scheduler_leave`. It is called on a worker that has become the owner, which must
     * leave in its turn and return the task that this gives it. */
    Task *(*stand_in)(void *context);
    void *context;
} SchedulerRules;

typedef enum { OWNER_AWAKE, OWNER_ASLEEP, OWNER_GONE } OwnerState;

typedef struct Scheduler {
    SchedulerRules rules;
    ThreadPool light, background;
    HeavyLane heavy;
    int heavy_niceness;
    atomic_int light_load; /* tasks that are queued for the light lane or run in it */
    int bell;              /* an eventfd that rings for tasks that have ended */

    pthread_mutex_t lock;
    TaskList ended;
    int ended_count;
    OwnerState owner;

    /* The owner's alone. */
    TaskList new_light, new_background, refused;
    int64_t next_refusal_ns;
    uint64_t states_searched;
} Scheduler;

/* It must stay where it is. It may be stopped even if this fails. */
bool scheduler_start(Scheduler *scheduler, SchedulerRules rules);
/* Once every task is done. */
void scheduler_stop(Scheduler *scheduler);

/* False if the light lane's queue is full. The task starts at the next `scheduler_dispatch`, so
 * that one wake-up serves many. */
bool scheduler_submit(Scheduler *scheduler, Task *task);

/* Makes the task's search end as if its time were up. */
void task_stop(Task *task);

/* Why a task has no reply to give: it is too large, or the service is overloaded. */
void task_explain_failure(const Task *task, Problem *problem);
void explain_overload(Problem *problem);

/* Hands new tasks to the threads. Returns how many milliseconds, up to `most_ms`, the owner may
 * wait for the bell before it calls `scheduler_collect`. */
int scheduler_dispatch(Scheduler *scheduler, int most_ms);

/* Calls `on_done` for the tasks that have ended. */
void scheduler_collect(Scheduler *scheduler);

/* Gives up being the owner. The next worker to end a light task takes over, and so can deliver the
 * reply without waking another thread. Should the task turn out heavy, the bell rings instead.
 *
 * All new tasks are dispatched but the first light one, which is returned; NULL if there is none.
 * A worker runs it next, and any other caller passes it to `scheduler_hand_out`. */
Task *scheduler_leave(Scheduler *scheduler);
void scheduler_hand_out(Task *task);

/* Makes the calling thread the owner. False if there is one already. */
bool scheduler_take_over(Scheduler *scheduler);

/* For an owner with no event loop of its own: dispatches, waits and collects. It also stops
 * waiting, and returns true, when `input` can be read; that may be -1. */
bool scheduler_await(Scheduler *scheduler, int input, int most_ms);

typedef enum { LANE_LIGHT, LANE_HEAVY } Lane;

typedef struct {
    int running, waiting;
} LaneLoad;

LaneLoad scheduler_load(Scheduler *scheduler, Lane lane);
