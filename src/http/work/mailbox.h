/* Carries tasks from the workers back to the I/O thread, waking it only when it sleeps. */
#pragma once

#include "http/work/task.h"

#include <pthread.h>

typedef struct {
    int bell; /* an eventfd that is never read, so watch it with EPOLLET */
    pthread_mutex_t lock;
    TaskList tasks;
    int count;
    bool reader_sleeps;
} Mailbox;

bool mailbox_open(Mailbox *mailbox);
void mailbox_close(Mailbox *mailbox);

/* Rings the bell once `ring_at` tasks have gathered. */
void mailbox_post(Mailbox *mailbox, Task *task, int ring_at);

/* Asks for the bell, until the next `mailbox_collect`. False if tasks are there already. */
bool mailbox_may_sleep(Mailbox *mailbox);

void mailbox_collect(Mailbox *mailbox, TaskList *into);
