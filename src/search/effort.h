/* What one request may spend on searching, and what it has spent.
 *
 * Work is counted, not timed, so whatever depends on it is the same on every run. A unit is
 * weighted to take about 10 ns: one state of a small board. */
#pragma once

#include "search/arena.h"

#include <stddef.h>
#include <stdint.h>

enum { NS_PER_MS = 1000000, NS_PER_SECOND = 1000 * NS_PER_MS };

typedef enum {
    HALT_NONE,
    HALT_TIME, /* the deadline passed or the stop flag was raised */
    HALT_MEMORY,
    HALT_ALLOWANCE, /* the caller may try again with a larger allowance */
    HALT_TOO_LARGE, /* past a fixed limit on memory, so trying again with more would not help */
    HALT_FAULT,     /* a solver failed a check of its own, so nothing that it found may be used */
} Halt;

/* How a search for a shortest solution ended. After a limit, `Effort.halt` says which. */
typedef enum { OUTCOME_LIMIT_REACHED, OUTCOME_SOLVED, OUTCOME_UNSOLVABLE } Outcome;

typedef struct Effort {
    Budget *budget;
    int64_t deadline_ns;     /* on the clock of `monotonic_ns`; 0 for none */
    const atomic_bool *stop; /* raised by another thread; may be NULL */
    uint64_t allowance;      /* of work; 0 for no bound */
    /* Called at each check, so the caller can make the search wait, or halt it; may be NULL. */
    void (*pause)(struct Effort *effort);

    uint64_t work;
    uint64_t states; /* states and sets of states visited, for reporting only */
    uint64_t next_check;
    Halt halt;
    const char *fault; /* with HALT_FAULT: which check failed */
} Effort;

int64_t monotonic_ns(void);

/* Looks at the clock, the flag and the allowance now. False once the search must halt. */
bool effort_check(Effort *effort);

/* Counts work, cheaply enough for an inner loop. False once the search must halt. */
static inline bool effort_spend(Effort *effort, uint64_t work)
{
    effort->work += work;
    return effort->work < effort->next_check || effort_check(effort);
}

/* Records the first cause of a halt. Always false, so that a search can return it. */
bool effort_halt(Effort *effort, Halt cause);

/* Reports a bug, such as an illegal plan. It overrides any other halt. Always false. */
bool effort_fault(Effort *effort, const char *fault);

/* A search's zeroed state, in the first block of its own member `arena`, so that releasing that
 * arena ends it. NULL, with the effort halted, if memory ran out. */
#define EFFORT_NEW_STATE(effort, Type)                                                             \
    ((Type *)effort_new_state(effort, sizeof(Type), offsetof(Type, arena)))
void *effort_new_state(Effort *effort, size_t size, size_t arena_offset);

/* An effort for a part of the job, which halts by itself after about `work` more units. */
Effort effort_share(const Effort *effort, uint64_t work);
/* Counts what a share has spent. Running out of its own allowance does not halt the whole. */
void effort_settle(Effort *effort, const Effort *share);
