/* A scheduler with no server around it, driven by the test's own thread. */
#pragma once

#include "http/work/scheduler.h"
#include "support/server.h"
#include "support/suite.h"

static Settings settings = {.workers = 1, .memory_mib = 256, .queue = 2, .heavy_queue = 2};
static Memory memory;
static Scheduler scheduler;

static void open_workshop(void)
{
    ck_assert(memory_init(&memory, &settings));
    ck_assert(scheduler_start(&scheduler, &settings, &memory, 0));
}

static void close_workshop(void)
{
    scheduler_stop(&scheduler);
    ck_assert_uint_eq(memory.all.used, 0);
}

static void turn(void)
{
    sleep_ms(scheduler_dispatch(&scheduler, 1));
    scheduler_collect(&scheduler, monotonic_ns());
}
