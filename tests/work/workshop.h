/* A scheduler with no server around it, driven by the test's own thread. */
#pragma once

#include "support/server.h"
#include "support/suite.h"
#include "work/scheduler.h"

static Memory memory;
static Scheduler scheduler;

static void open_workshop(int workers, int heavy_queue)
{
    ck_assert(memory_init(&memory, 256 * MIB, 0, workers));
    ck_assert(scheduler_start(&scheduler, (SchedulerRules){&memory, workers, .light_queue = 100,
                                                           .heavy_queue = heavy_queue}));
}

static void close_workshop(void)
{
    scheduler_stop(&scheduler);
    ck_assert_uint_eq(memory.all.used, 0);
}

static void turn(void)
{
    scheduler_await(&scheduler, -1, 1);
}
