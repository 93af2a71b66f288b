#include "http/work/refusals.h"

#include <sys/param.h>

enum {
    TIME_PER_WASTED_TIME = 8,    /* so refused tries take an eighth of the light lane */
    BURST_NS = 2000 * NS_PER_MS, /* the time whose unused turns are saved up */
    LONGEST_HOLD_NS = 1000 * NS_PER_MS,
};

void refusals_init(Refusals *refusals, int workers)
{
    *refusals = (Refusals){
        .held = TAILQ_HEAD_INITIALIZER(refusals->held),
        .workers = workers,
        .next_ns = INT64_MIN,
    };
}

void refusals_add(Refusals *refusals, Task *task, int64_t now_ns)
{
    const int64_t turn_ns = MAX(refusals->next_ns, now_ns - BURST_NS) +
                            task->solve_ns * TIME_PER_WASTED_TIME / refusals->workers;
    refusals->next_ns = MIN(turn_ns, now_ns + LONGEST_HOLD_NS);
    task_release_reply(task);
    task->lane = LANE_HEAVY;
    task->deadline_ns = MIN(task->deadline_ns, refusals->next_ns);
    TAILQ_INSERT_TAIL(&refusals->held, task, link);
}

void refusals_release(Refusals *refusals, int64_t now_ns)
{
    for (Task *task = TAILQ_FIRST(&refusals->held), *next = NULL; task; task = next) {
        next = TAILQ_NEXT(task, link);
        if (task_is_out_of_time(task, now_ns)) {
            TAILQ_REMOVE(&refusals->held, task, link);
            task->on_done(task);
        }
    }
}
