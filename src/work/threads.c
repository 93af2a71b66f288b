#include "work/threads.h"

#include <sys/param.h>

/* Not left to `ulimit -s`: parsing the deepest JSON takes a few hundred kilobytes. */
enum { STACK_BYTES = 4 << 20 };

/* With the lock held. NULL if the thread is not needed any more. */
static Task *take(ThreadPool *pool)
{
    while (pool->queued == 0 && !pool->is_closing && pool->idle <= pool->most_idle)
        pthread_cond_wait(&pool->has_work, &pool->lock);
    pool->idle--;
    Task *task = TAILQ_FIRST(&pool->queue);
    if (!task) {
        pool->members--;
        return NULL;
    }
    TAILQ_REMOVE(&pool->queue, task, link);
    pool->queued--;
    return task;
}

static void *work(void *context)
{
    ThreadPool *pool = context;
    pthread_setname_np(pthread_self(), pool->name);
    pthread_mutex_lock(&pool->lock);
    for (Task *task = NULL; (task = take(pool));) {
        pthread_mutex_unlock(&pool->lock);
        const bool is_member = pool->serve(task);
        pthread_mutex_lock(&pool->lock);
        if (!is_member)
            break;
        pool->idle++;
    }
    pool->living--;
    pthread_cond_signal(&pool->has_ended);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* With the lock held. */
static bool start_thread(ThreadPool *pool)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t thread = 0;
    const bool started = pthread_create(&thread, &attributes, work, pool) == 0;
    pthread_attr_destroy(&attributes);
    pool->members += started;
    pool->living += started;
    pool->idle += started;
    return started;
}

bool threads_open(ThreadPool *pool)
{
    pool->lock = (pthread_mutex_t)PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
    pthread_cond_init(&pool->has_work, NULL);
    pthread_cond_init(&pool->has_ended, NULL);
    TAILQ_INIT(&pool->queue);
    pthread_mutex_lock(&pool->lock);
    const bool has_thread = start_thread(pool);
    pthread_mutex_unlock(&pool->lock);
    return has_thread;
}

void threads_close(ThreadPool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    pthread_cond_broadcast(&pool->has_work);
    while (pool->living > 0)
        pthread_cond_wait(&pool->has_ended, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

void threads_add(ThreadPool *pool, TaskList *tasks)
{
    int count = 0;
    const Task *task = NULL;
    TAILQ_FOREACH (task, tasks, link)
        count++;
    if (count == 0)
        return;
    pthread_mutex_lock(&pool->lock);
    while (pool->idle < pool->queued + count && pool->members < pool->most_threads &&
           start_thread(pool)) {
    }
    TAILQ_CONCAT(&pool->queue, tasks, link);
    pool->queued += count;
    const int to_wake = MIN(count, pool->idle);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < to_wake; i++)
        pthread_cond_signal(&pool->has_work);
}

void threads_add_one(ThreadPool *pool, Task *task)
{
    TaskList tasks = TAILQ_HEAD_INITIALIZER(tasks);
    TAILQ_INSERT_TAIL(&tasks, task, link);
    threads_add(pool, &tasks);
}

bool threads_leave(ThreadPool *pool)
{
    pthread_mutex_lock(&pool->lock);
    const bool is_replaced = start_thread(pool);
    pool->members -= is_replaced;
    pthread_mutex_unlock(&pool->lock);
    return is_replaced;
}
