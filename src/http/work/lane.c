#include "http/work/lane.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* NULL once the lane closes. */
static Task *take(Lane *lane, bool *more_wait)
{
    pthread_mutex_lock(&lane->lock);
    while (TAILQ_EMPTY(&lane->queue) && !lane->is_closing)
        pthread_cond_wait(&lane->has_work, &lane->lock);
    Task *task = TAILQ_FIRST(&lane->queue);
    if (task)
        TAILQ_REMOVE(&lane->queue, task, link);
    *more_wait = !TAILQ_EMPTY(&lane->queue);
    pthread_mutex_unlock(&lane->lock);
    return task;
}

static void try_by_rules(const LaneRules *rules, Task *task)
{
    task->effort = (Effort){
        .budget = rules->search_budget,
        .deadline_ns = task->deadline_ns,
        .stop = task->stop,
        .allowance = rules->allowance,
        .pause = rules->pause,
    };
    if (rules->max_reply_bytes == 0) {
        task_try(task, rules->reply_budget);
        return;
    }
    task->reply_budget.limit = rules->max_reply_bytes;
    task->reply_budget.parent = rules->reply_budget;
    task_try(task, &task->reply_budget);
}

static void *work(void *context)
{
    Lane *lane = context;
    const LaneRules *rules = &lane->rules;
    pthread_setname_np(pthread_self(), rules->name);
    /* On Linux each thread has a niceness of its own. */
    if (rules->niceness > 0)
        setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + rules->niceness);
    bool more_wait = false;
    for (Task *task = NULL; (task = take(lane, &more_wait));) {
        try_by_rules(rules, task);
        mailbox_post(rules->mailbox, task, more_wait ? rules->ring_at : 1);
    }
    return NULL;
}

bool lane_start(Lane *lane, LaneRules rules)
{
    *lane = (Lane){
        .rules = rules,
        .threads = calloc((size_t)rules.thread_count, sizeof(pthread_t)),
        .added = TAILQ_HEAD_INITIALIZER(lane->added),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_work = PTHREAD_COND_INITIALIZER,
        .queue = TAILQ_HEAD_INITIALIZER(lane->queue),
    };
    while (lane->threads && lane->started_count < rules.thread_count &&
           pthread_create(&lane->threads[lane->started_count], NULL, work, lane) == 0)
        lane->started_count++;
    return lane->started_count == rules.thread_count;
}

void lane_stop(Lane *lane)
{
    pthread_mutex_lock(&lane->lock);
    lane->is_closing = true;
    pthread_mutex_unlock(&lane->lock);
    pthread_cond_broadcast(&lane->has_work);
    for (int i = 0; i < lane->started_count; i++)
        pthread_join(lane->threads[i], NULL);
    free(lane->threads);
}

void lane_add(Lane *lane, Task *task)
{
    TAILQ_INSERT_TAIL(&lane->added, task, link);
    lane->added_count++;
    lane->load++;
}

void lane_flush(Lane *lane)
{
    if (lane->added_count == 0)
        return;
    pthread_mutex_lock(&lane->lock);
    TAILQ_CONCAT(&lane->queue, &lane->added, link);
    pthread_mutex_unlock(&lane->lock);
    for (int i = 0; i < lane->added_count && i < lane->rules.thread_count; i++)
        pthread_cond_signal(&lane->has_work);
    lane->added_count = 0;
}
