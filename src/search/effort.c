#include "search/effort.h"

#include <string.h>
#include <time.h>

enum { WORK_BETWEEN_CHECKS = 8192 };

int64_t monotonic_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

bool effort_halt(Effort *effort, Halt cause)
{
    if (effort->halt == HALT_NONE)
        effort->halt = cause;
    effort->next_check = 0;
    return false;
}

bool effort_fault(Effort *effort, const char *fault)
{
    effort->halt = HALT_FAULT;
    effort->fault = fault;
    return effort_halt(effort, HALT_FAULT);
}

bool effort_check(Effort *effort)
{
    if (effort->halt == HALT_NONE && effort->pause)
        effort->pause(effort);
    if (effort->halt != HALT_NONE)
        return false;
    if ((effort->stop && atomic_load_explicit(effort->stop, memory_order_relaxed)) ||
        (effort->deadline_ns && monotonic_ns() >= effort->deadline_ns))
        return effort_halt(effort, HALT_TIME);
    if (effort->allowance && effort->work > effort->allowance)
        return effort_halt(effort, HALT_ALLOWANCE);
    effort->next_check = effort->work + WORK_BETWEEN_CHECKS;
    return true;
}

void *effort_new_state(Effort *effort, size_t size, size_t arena_offset)
{
    Arena arena = {.budget = effort->budget};
    char *state = arena_take_zeroed(&arena, 1, size);
    if (state)
        memcpy(state + arena_offset, &arena, sizeof arena);
    else
        effort_halt(effort, HALT_MEMORY);
    return state;
}

Effort effort_share(const Effort *effort, uint64_t work)
{
    Effort share = *effort;
    share.next_check = 0;
    if (!share.allowance || share.work + work < share.allowance)
        share.allowance = share.work + work;
    return share;
}

void effort_settle(Effort *effort, const Effort *share)
{
    effort->work = share->work;
    effort->states = share->states;
    if (share->halt == HALT_FAULT)
        effort_fault(effort, share->fault);
    else if (share->halt != HALT_NONE && share->halt != HALT_ALLOWANCE)
        effort_halt(effort, share->halt);
    effort_check(effort);
}
