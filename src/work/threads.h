/* Threads that take tasks from one queue, in order. There is always one, so the queue moves even if
 * the system grants no more. The others are started as they are needed. */
#pragma once

#include "work/task.h"

typedef struct {
    const char *name;
    int most_threads, most_idle;
    bool (*serve)(Task *task); /* false if the thread has left the pool, and must end */

    pthread_mutex_t lock;
    pthread_cond_t has_work, has_ended;
    TaskList queue;
    atomic_int queued;
    int idle;
    int members, living; /* threads in the pool, and those with the ones that have left it */
    bool is_closing;
} ThreadPool;

/* The first group of fields must be set, and the others zero. False if there is no thread; the pool
 * may still be closed. */
bool threads_open(ThreadPool *pool);

/* Waits for the threads to end. */
void threads_close(ThreadPool *pool);

/* Empties `tasks` into the queue. */
void threads_add(ThreadPool *pool, TaskList *tasks);
void threads_add_one(ThreadPool *pool, Task *task);

/* Starts a thread in place of the calling one, which goes on with its task alone. */
bool threads_leave(ThreadPool *pool);
