/* A fixed pool of threads at one priority, which try tasks in order and post them to a mailbox. */
#pragma once

#include "http/work/mailbox.h"

typedef struct {
    const char *name;
    int thread_count;
    int niceness;
    uint64_t allowance;
    void (*pause)(Effort *effort);
    Budget *search_budget, *reply_budget;
    size_t max_reply_bytes; /* 0 for no bound but the budget */
    int ring_at;            /* finished tasks that may gather unannounced while others wait */
    Mailbox *mailbox;
} LaneRules;

typedef struct {
    LaneRules rules;
    pthread_t *threads;
    int started_count;

    /* The I/O thread's own. */
    int load; /* tasks added and not yet collected */
    TaskList added;
    int added_count;

    pthread_mutex_t lock;
    pthread_cond_t has_work;
    TaskList queue;
    bool is_closing;
} Lane;

/* Call `lane_stop` even if this fails. */
bool lane_start(Lane *lane, LaneRules rules);
void lane_stop(Lane *lane);

/* The threads see the task at the next `lane_flush`, so that one wake-up serves many. */
void lane_add(Lane *lane, Task *task);
void lane_flush(Lane *lane);

static inline bool lane_has_free_thread(const Lane *lane)
{
    return lane->load < lane->rules.thread_count;
}
