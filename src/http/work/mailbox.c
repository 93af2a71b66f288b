#include "http/work/mailbox.h"

#include <sys/eventfd.h>
#include <unistd.h>

bool mailbox_open(Mailbox *mailbox)
{
    *mailbox = (Mailbox){
        .bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .tasks = TAILQ_HEAD_INITIALIZER(mailbox->tasks),
    };
    return mailbox->bell >= 0;
}

void mailbox_close(Mailbox *mailbox)
{
    close(mailbox->bell);
}

void mailbox_post(Mailbox *mailbox, Task *task, int ring_at)
{
    pthread_mutex_lock(&mailbox->lock);
    TAILQ_INSERT_TAIL(&mailbox->tasks, task, link);
    const bool ring = ++mailbox->count >= ring_at && mailbox->reader_sleeps;
    if (ring)
        mailbox->reader_sleeps = false;
    pthread_mutex_unlock(&mailbox->lock);
    if (ring)
        eventfd_write(mailbox->bell, 1);
}

bool mailbox_may_sleep(Mailbox *mailbox)
{
    pthread_mutex_lock(&mailbox->lock);
    const bool is_empty = mailbox->count == 0;
    mailbox->reader_sleeps = is_empty;
    pthread_mutex_unlock(&mailbox->lock);
    return is_empty;
}

void mailbox_collect(Mailbox *mailbox, TaskList *into)
{
    pthread_mutex_lock(&mailbox->lock);
    TAILQ_CONCAT(into, &mailbox->tasks, link);
    mailbox->count = 0;
    mailbox->reader_sleeps = false;
    pthread_mutex_unlock(&mailbox->lock);
}
