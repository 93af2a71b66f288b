#include "http/work/scheduler.h"

#include "http/work/pace.h"

#include <sys/param.h>

enum {
    LIGHT_ALLOWANCE = 120000, /* enough for the hardest 6x6 boards */
    BATCH_ALLOWANCE = 300000,
    EXPRESS_ALLOWANCE = 10000000,
    /* A longer reply is slow to write, and a slow reader could hold on to it. */
    LIGHT_REPLY_BYTES = 512 << 10,
    LIGHT_RING_AT = 16,
};

static LaneRules rules_of(LaneKind kind, int workers, Memory *memory)
{
    const LaneRules rules[LANE_COUNT] = {
        [LANE_LIGHT] = {"light", workers, .allowance = LIGHT_ALLOWANCE,
                        .search_budget = &memory->all, .reply_budget = &memory->all,
                        .max_reply_bytes = LIGHT_REPLY_BYTES, .ring_at = LIGHT_RING_AT},
        [LANE_BATCH] = {"batch", workers, .niceness = 5, .allowance = BATCH_ALLOWANCE,
                        .search_budget = &memory->bulk, .reply_budget = &memory->bulk},
        [LANE_EXPRESS] = {"express", (workers + 1) / 2, .niceness = 5,
                          .allowance = EXPRESS_ALLOWANCE, .search_budget = &memory->bulk,
                          .reply_budget = &memory->bulk},
        [LANE_HEAVY] = {"heavy", workers, .niceness = 10, .search_budget = &memory->searches,
                        .reply_budget = &memory->bulk},
    };
    return rules[kind];
}

bool scheduler_start(Scheduler *scheduler, const Settings *settings, Memory *memory,
                     double cpu_quota)
{
    *scheduler = (Scheduler){
        .settings = settings,
        .waiting = TAILQ_HEAD_INITIALIZER(scheduler->waiting),
    };
    refusals_init(&scheduler->refusals, settings->workers);
    if (cpu_quota > 0)
        pace_init(cpu_quota);
    bool started = mailbox_open(&scheduler->mailbox);
    for (LaneKind kind = 0; kind < LANE_COUNT; kind++) {
        LaneRules rules = rules_of(kind, settings->workers, memory);
        rules.mailbox = &scheduler->mailbox;
        rules.pause = cpu_quota > 0 && kind != LANE_LIGHT ? pace_rest : NULL;
        started &= lane_start(&scheduler->lanes[kind], rules);
    }
    return started;
}

void scheduler_stop(Scheduler *scheduler)
{
    for (LaneKind kind = 0; kind < LANE_COUNT; kind++)
        lane_stop(&scheduler->lanes[kind]);
    mailbox_close(&scheduler->mailbox);
}

static void start_try(Scheduler *scheduler, Task *task, LaneKind lane)
{
    task->lane = lane;
    lane_add(&scheduler->lanes[lane], task);
}

static void add_waiting(Scheduler *scheduler, Task *task)
{
    task->lane = LANE_HEAVY;
    TAILQ_INSERT_TAIL(&scheduler->waiting, task, link);
    scheduler->waiting_count++;
}

static void remove_waiting(Scheduler *scheduler, Task *task)
{
    TAILQ_REMOVE(&scheduler->waiting, task, link);
    scheduler->waiting_count--;
}

static bool admit_hard(Scheduler *scheduler, Task *task)
{
    const Settings *settings = scheduler->settings;
    if (!task->is_patient && scheduler->hard_count >= settings->workers + settings->heavy_queue)
        return false;
    scheduler->hard_count += !task->is_patient;
    task->had_express_try = false;
    add_waiting(scheduler, task);
    return true;
}

bool scheduler_submit(Scheduler *scheduler, Task *task, LaneKind lane)
{
    const Settings *settings = scheduler->settings;
    const bool heavy_is_free =
        scheduler->lanes[LANE_HEAVY].load + scheduler->waiting_count < settings->workers;
    if (lane == LANE_HEAVY && (heavy_is_free || task->is_patient))
        return admit_hard(scheduler, task);
    if (lane == LANE_HEAVY)
        lane = LANE_BATCH; /* it must not wait before a try has read its time limit */
    if (!task->is_patient && scheduler->lanes[lane].load >= settings->workers + settings->queue)
        return false;
    start_try(scheduler, task, lane);
    return true;
}

static bool needs_another_try(const Task *task, int64_t now_ns)
{
    if (task->lane == LANE_HEAVY || task->is_patient)
        return false;
    if (task_is_out_of_time(task, now_ns))
        return !task->has_reply && task->lane != LANE_BATCH; /* see `expire_waiting` */
    return task->halt == HALT_ALLOWANCE || task->halt == HALT_MEMORY;
}

static void after_try(Scheduler *scheduler, Task *task, int64_t now_ns)
{
    scheduler->lanes[task->lane].load--;
    scheduler->states_searched += task->effort.states;
    const bool is_admitted = task->lane == LANE_EXPRESS || task->lane == LANE_HEAVY;
    if (!needs_another_try(task, now_ns)) {
        scheduler->hard_count -= is_admitted && !task->is_patient;
        task->on_done(task);
    } else if (is_admitted) {
        add_waiting(scheduler, task);
    } else if (!admit_hard(scheduler, task)) {
        refusals_add(&scheduler->refusals, task, now_ns);
    }
}

/* A task with no reply yet gets a last try, which ends at once with `limit_reached`. */
static void expire_waiting(Scheduler *scheduler, int64_t now_ns)
{
    for (Task *task = TAILQ_FIRST(&scheduler->waiting), *next = NULL; task; task = next) {
        next = TAILQ_NEXT(task, link);
        if (!task_is_out_of_time(task, now_ns))
            continue;
        remove_waiting(scheduler, task);
        scheduler->hard_count -= !task->is_patient;
        if (task->has_reply)
            task->on_done(task);
        else
            start_try(scheduler, task, LANE_BATCH);
    }
}

void scheduler_collect(Scheduler *scheduler, int64_t now_ns)
{
    TaskList tried = TAILQ_HEAD_INITIALIZER(tried);
    mailbox_collect(&scheduler->mailbox, &tried);
    for (Task *task = TAILQ_FIRST(&tried), *next = NULL; task; task = next) {
        next = TAILQ_NEXT(task, link);
        after_try(scheduler, task, now_ns);
    }
    expire_waiting(scheduler, now_ns);
    refusals_release(&scheduler->refusals, now_ns);
}

/* The oldest, with patient tasks last. */
static Task *next_for_heavy(Scheduler *scheduler)
{
    Task *task = NULL;
    TAILQ_FOREACH (task, &scheduler->waiting, link)
        if (!task->is_patient)
            return task;
    return TAILQ_FIRST(&scheduler->waiting);
}

/* The newest, so that a burst of hard puzzles does not delay the one that follows it. */
static Task *next_for_express(Scheduler *scheduler)
{
    Task *task = NULL;
    TAILQ_FOREACH_REVERSE (task, &scheduler->waiting, TaskList, link)
        if (!task->had_express_try && !task->is_patient)
            return task;
    return NULL;
}

static void fill_lane(Scheduler *scheduler, LaneKind lane, Task *next(Scheduler *scheduler))
{
    Task *task = NULL;
    while (lane_has_free_thread(&scheduler->lanes[lane]) && (task = next(scheduler))) {
        remove_waiting(scheduler, task);
        task->had_express_try = true;
        start_try(scheduler, task, lane);
    }
}

int scheduler_dispatch(Scheduler *scheduler, int most_ms)
{
    enum { DEADLINE_LOOK_MS = 5 };
    fill_lane(scheduler, LANE_HEAVY, next_for_heavy);
    fill_lane(scheduler, LANE_EXPRESS, next_for_express);
    const bool may_sleep = most_ms > 0 && mailbox_may_sleep(&scheduler->mailbox);
    for (LaneKind kind = 0; kind < LANE_COUNT; kind++)
        lane_flush(&scheduler->lanes[kind]);
    if (!may_sleep)
        return 0;
    if (scheduler->lanes[LANE_LIGHT].load > 0)
        return 1; /* its tasks may come back unannounced */
    const bool has_deadlines =
        scheduler->waiting_count > 0 || !TAILQ_EMPTY(&scheduler->refusals.held);
    return has_deadlines ? MIN(most_ms, DEADLINE_LOOK_MS) : most_ms;
}

int scheduler_queue_depth(const Scheduler *scheduler, LaneKind lane)
{
    const int surplus = scheduler->lanes[lane].load - scheduler->lanes[lane].rules.thread_count;
    return lane == LANE_HEAVY ? scheduler->waiting_count : MAX(surplus, 0);
}
