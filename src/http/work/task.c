#include "http/work/task.h"

void task_try(Task *task, Budget *reply_budget)
{
    Arena arena = {.budget = reply_budget};
    Reply reply = {.body = {.arena = &arena}};
    Effort *effort = &task->effort;
    const int64_t began_ns = monotonic_ns();
    task->run(task, effort, &reply);
    task->solve_ns += monotonic_ns() - began_ns;
    task->deadline_ns = effort->deadline_ns;
    task->states += effort->states;
    task->halt = reply.body.failed ? HALT_MEMORY : effort->halt;

    const bool earlier_got_further =
        task->has_reply && effort->halt == HALT_TIME && effort->work < task->reply_work;
    if (!earlier_got_further)
        task_release_reply(task);
    if (earlier_got_further || reply.body.failed) {
        arena_release_all(&arena);
        return;
    }
    task->has_reply = true;
    task->reply_work = effort->work;
    task->arena = arena;
    task->reply = reply;
    task->reply.body.arena = &task->arena;
}

bool task_is_out_of_time(const Task *task, int64_t now_ns)
{
    return now_ns >= task->deadline_ns || atomic_load(task->stop);
}

void task_release_reply(Task *task)
{
    arena_release_all(&task->arena);
    task->has_reply = false;
}
