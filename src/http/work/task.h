/* A piece of work that is tried in one lane after another until a try finishes it. */
#pragma once

#include "api/endpoint.h"

#include <sys/queue.h>

typedef enum { LANE_LIGHT, LANE_BATCH, LANE_EXPRESS, LANE_HEAVY, LANE_COUNT } LaneKind;

/* From `scheduler_submit` until `on_done`, the submitter touches none of it. */
typedef struct Task {
    void (*run)(struct Task *task, Effort *effort, Reply *reply); /* on a worker */
    void (*on_done)(struct Task *task);                           /* on the I/O thread */
    void *owner;
    const atomic_bool *stop;
    int64_t deadline_ns; /* a try may bring it forward */
    bool is_patient;     /* never refused, but served after those that could be */

    bool has_reply; /* false if there was no memory for it, or the heavy lane was full */
    Halt halt;      /* of the last try */
    Reply reply;
    int64_t solve_ns;
    uint64_t states;

    LaneKind lane;
    bool had_express_try;
    Effort effort;
    uint64_t reply_work; /* of the try that wrote the reply */
    Budget reply_budget;
    Arena arena; /* holds the reply */
    TAILQ_ENTRY(Task) link;
} Task;

typedef TAILQ_HEAD(TaskList, Task) TaskList;

/* Runs the task with its `effort`. An earlier reply stays if time stops this try sooner. */
void task_try(Task *task, Budget *reply_budget);

bool task_is_out_of_time(const Task *task, int64_t now_ns);

void task_release_reply(Task *task);
