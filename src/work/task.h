/* A request, or a piece of a stream, as the scheduler sees it. It runs once, on one thread. */
#pragma once

#include "api/reply/reply.h"
#include "search/effort.h"

#include <pthread.h>
#include <sys/queue.h>

typedef enum {
    TASK_NEW,
    TASK_QUEUED,          /* for a thread */
    TASK_LIGHT,           /* running in the light lane */
    TASK_HEAVY,           /* running in the heavy lane, on its turn */
    TASK_AWAITING_TURN,   /* paused in the heavy lane */
    TASK_AWAITING_MEMORY, /* likewise */
    TASK_ENDING,          /* in the heavy lane, and writing its reply out of turn */
    TASK_REFUSED,         /* the heavy lane had no room for it, so its reply is worthless */
    TASK_DONE,
} TaskState;

typedef TAILQ_HEAD(TaskList, Task) TaskList;

/* Background tasks of which no more start than there are workers, or their searches would take each
 * other's time. A thread that ends one goes straight on to the next. */
typedef struct {
    int started;
    TaskList waiting;
} TaskGroup;

/* The submitter sets the first group, and reads the second once `on_done` has been called. */
typedef struct Task {
    void (*run)(struct Task *task);     /* on a worker, with `effort`, into `reply` */
    void (*on_done)(struct Task *task); /* from `scheduler_collect` */
    void *owner;
    int64_t deadline_ns; /* 0 for none */
    size_t input_bytes;
    bool is_background; /* it starts in the heavy lane, and is never refused */
    TaskGroup *group;   /* may be NULL */

    _Atomic TaskState state; /* this may be read at any time */
    Effort effort;
    Reply reply;       /* its body has failed if there was no memory for it */
    Arena arena;       /* holds the reply, until the submitter releases it */
    bool is_too_large; /* it was refused memory that even an idle process would not have */
    int64_t solve_ns;  /* time spent running */

    struct Scheduler *scheduler;
    Budget search_budget, reply_budget;
    atomic_bool stop, must_give_way;
    pthread_cond_t wake;
    int64_t since_ns;     /* when it entered its state */
    int64_t entered_ns;   /* when it entered the heavy lane */
    int64_t first_cpu_ns; /* its thread's CPU time when that was first looked at */
    int64_t release_ns;   /* when its refusal may go out */
    TAILQ_ENTRY(Task) link;
} Task;

static inline bool task_is_light(const Task *task)
{
    const TaskState state = task->state;
    return !task->is_background && (state == TASK_QUEUED || state == TASK_LIGHT);
}

/* On the task's own thread. Counts the time that it ran in the state that it leaves. */
static inline void task_enter(Task *task, TaskState state)
{
    const int64_t now_ns = monotonic_ns();
    const TaskState old = task->state;
    if (old == TASK_LIGHT || old == TASK_HEAVY || old == TASK_ENDING)
        task->solve_ns += now_ns - task->since_ns;
    task->since_ns = now_ns;
    task->state = state;
}
