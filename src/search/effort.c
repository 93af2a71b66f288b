#include "search/effort.h"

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

bool effort_check(Effort *effort)
{
    if (effort->halt != HALT_NONE)
        return false;
    if (effort->pause)
        effort->pause();
    if ((effort->stop && atomic_load_explicit(effort->stop, memory_order_relaxed)) ||
        (effort->deadline_ns && monotonic_ns() >= effort->deadline_ns))
        return effort_halt(effort, HALT_TIME);
    if (effort->allowance && effort->work > effort->allowance)
        return effort_halt(effort, HALT_ALLOWANCE);
    effort->next_check = effort->work + WORK_BETWEEN_CHECKS;
    return true;
}
