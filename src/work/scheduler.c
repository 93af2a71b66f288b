#include "work/scheduler.h"

#include "work/machine.h"
#include "work/pace.h"

#include <poll.h>
#include <sched.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    /* What a task may use in the light lane. The time is enough for the hardest 6x6 boards. */
    LIGHT_NS = 2 * NS_PER_MS,
    UNTIMED_NS = LIGHT_NS / 8,
    LIGHT_INPUT_BYTES = 32 << 10,
    LIGHT_SEARCH_BYTES = 8 * MIB,
    LIGHT_REPLY_BYTES = 256 << 10,
    /* Beyond a full heavy lane. A large request may well be easy, and has had no try yet. */
    PLACES_FOR_LARGE_INPUT = 8,

    /* Streams that may each keep a thread for every worker; further ones wait for a job to end. */
    STREAMS_AT_ONCE = 32,
    RING_AT = 16, /* ended tasks that may gather unannounced while others wait */
};

/* On a worker. */

static _Thread_local Task *current; /* an effort's and a budget's hooks are not told the task */

/* On Linux each thread has a niceness of its own. It can never take back what it gave up.
 * Under SCHED_BATCH, a search that wakes for its turn does not push a light task off its CPU. */
static void lower_priority(const Scheduler *scheduler)
{
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
    setpriority(PRIO_PROCESS, (id_t)gettid(), scheduler->heavy_niceness);
}

/* False if the task has been refused. */
static bool move_to_heavy_lane(Task *task, Effort *effort)
{
    Scheduler *scheduler = task->scheduler;
    if (task->state != TASK_LIGHT)
        return task->state != TASK_REFUSED;
    const int extra_places = task->input_bytes > LIGHT_INPUT_BYTES ? PLACES_FOR_LARGE_INPUT : 0;
    const bool has_entered = heavy_enter(&scheduler->heavy, task, extra_places);
    if (!has_entered || !threads_leave(&scheduler->light)) {
        if (has_entered)
            heavy_leave(&scheduler->heavy, task);
        task_enter(task, TASK_REFUSED);
        task->stop = true;
        task->reply.body.failed = true;
        return false;
    }
    scheduler->light_load--;
    eventfd_write(scheduler->bell, 1); /* for an owner that has left: this thread won't stand in */
    pthread_setname_np(pthread_self(), "heavy");
    lower_priority(scheduler);
    heavy_pause(&scheduler->heavy, task, effort);
    return true;
}

/* By CPU time, so that a busy machine does not make an easy puzzle look hard. That clock is slow to
 * read, and most tasks end before it is started. */
static bool has_outrun_light_lane(Task *task)
{
    if (monotonic_ns() - task->since_ns < UNTIMED_NS)
        return false;
    if (!task->first_cpu_ns)
        task->first_cpu_ns = thread_cpu_ns();
    return thread_cpu_ns() - task->first_cpu_ns > LIGHT_NS - UNTIMED_NS;
}

static void pause_search(Effort *effort)
{
    Task *task = current;
    if (task->state == TASK_LIGHT) {
        if (has_outrun_light_lane(task))
            move_to_heavy_lane(task, effort);
    } else if (task->state != TASK_REFUSED) {
        if (task->scheduler->rules.cpu_quota > 0)
            pace_rest();
        if (!heavy_pause(&task->scheduler->heavy, task, effort))
            effort_halt(effort, HALT_TIME);
    }
}

static bool appeal_for_search(Budget *budget, size_t bytes)
{
    Task *task = current;
    const Memory *memory = task->scheduler->rules.memory;
    if (move_to_heavy_lane(task, &task->effort) &&
        heavy_take_memory(&task->scheduler->heavy, task, bytes))
        return true;
    /* Less a little, for what even an idle process holds. */
    const size_t most = (memory->all.limit - memory->search_reserve) / 16 * 15;
    task->is_too_large = 2 * task->input_bytes + budget->used + bytes > most;
    return false;
}

/* A long reply is slow to write, and a slow reader may hold on to it. */
static bool appeal_for_reply(Budget *budget, size_t bytes)
{
    Task *task = current;
    Budget *transfers = &task->scheduler->rules.memory->transfers;
    if (budget->parent != transfers && move_to_heavy_lane(task, &task->effort) &&
        budget_move_under(budget, transfers)) {
        budget->limit = SIZE_MAX;
        return budget_take(budget, bytes);
    }
    task->is_too_large = budget->used + bytes > transfers->limit;
    return false;
}

/* False if the task has to wait for another of its group to end. */
static bool join_group(Task *task)
{
    Scheduler *scheduler = task->scheduler;
    pthread_mutex_lock(&scheduler->lock);
    const bool may_start = task->group->started < scheduler->rules.workers;
    if (may_start)
        task->group->started++;
    else
        TAILQ_INSERT_TAIL(&task->group->waiting, task, link);
    pthread_mutex_unlock(&scheduler->lock);
    return may_start;
}

/* Returns the task that takes its place, if one waits. */
static Task *leave_group(const Task *task)
{
    pthread_mutex_lock(&task->scheduler->lock);
    Task *next = TAILQ_FIRST(&task->group->waiting);
    if (next)
        TAILQ_REMOVE(&task->group->waiting, next, link);
    else
        task->group->started--;
    pthread_mutex_unlock(&task->scheduler->lock);
    return next;
}

/* True if this thread has become the owner. While light tasks queue up, those that end gather
 * unannounced, which spares wake-ups. */
static bool hand_back(Task *task, bool was_light)
{
    Scheduler *scheduler = task->scheduler;
    pthread_mutex_lock(&scheduler->lock);
    TAILQ_INSERT_TAIL(&scheduler->ended, task, link);
    scheduler->ended_count++;
    const bool may_gather = was_light && --scheduler->light_load >= scheduler->rules.workers &&
                            scheduler->ended_count < RING_AT;
    const bool takes_over = was_light && scheduler->owner == OWNER_GONE;
    const bool rings = !takes_over && !may_gather && scheduler->owner != OWNER_AWAKE;
    if (takes_over || (rings && scheduler->owner == OWNER_ASLEEP))
        scheduler->owner = OWNER_AWAKE;
    pthread_mutex_unlock(&scheduler->lock);
    if (rings)
        eventfd_write(scheduler->bell, 1);
    return takes_over;
}

/* False if the task has taken its thread to the heavy lane. */
static bool run_light(Task *task)
{
    current = task;
    task_enter(task, TASK_LIGHT);
    if (task->input_bytes <= LIGHT_INPUT_BYTES || move_to_heavy_lane(task, &task->effort))
        task->run(task);
    const bool has_stayed = task->state == TASK_LIGHT || task->state == TASK_REFUSED;
    if (has_stayed)
        task_enter(task, task->state);
    else
        heavy_leave(&task->scheduler->heavy, task);
    return has_stayed;
}

static bool serve_light(Task *task)
{
    const SchedulerRules *rules = &task->scheduler->rules;
    bool has_stayed = true;
    while (task) {
        has_stayed = run_light(task);
        task = hand_back(task, has_stayed) ? rules->stand_in(rules->context) : NULL;
    }
    return has_stayed;
}

static bool serve_background(Task *task)
{
    Scheduler *scheduler = task->scheduler;
    lower_priority(scheduler);
    for (Task *next = NULL; task; task = next) {
        current = task;
        heavy_enter(&scheduler->heavy, task, 0);
        heavy_pause(&scheduler->heavy, task, &task->effort);
        task->run(task);
        heavy_leave(&scheduler->heavy, task);
        next = task->group ? leave_group(task) : NULL;
        hand_back(task, false);
        if (next && scheduler->background.queued > 0) { /* those have waited for a thread */
            threads_add_one(&scheduler->background, next);
            break;
        }
    }
    return true;
}

/* On the owner's thread. */

bool scheduler_start(Scheduler *scheduler, SchedulerRules rules)
{
    const int workers = rules.workers;
    *scheduler = (Scheduler){
        .rules = rules,
        .light = {"light", workers, workers, .serve = serve_light},
        .background = {"heavy", STREAMS_AT_ONCE * workers, 2 * workers, .serve = serve_background},
        .heavy_niceness = getpriority(PRIO_PROCESS, 0) + rules.niceness,
        .bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
        .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
        .ended = TAILQ_HEAD_INITIALIZER(scheduler->ended),
        .new_light = TAILQ_HEAD_INITIALIZER(scheduler->new_light),
        .new_background = TAILQ_HEAD_INITIALIZER(scheduler->new_background),
        .refused = TAILQ_HEAD_INITIALIZER(scheduler->refused),
        .next_refusal_ns = INT64_MIN,
    };
    heavy_open(&scheduler->heavy, rules.memory, workers, workers + rules.heavy_queue);
    if (rules.cpu_quota > 0)
        pace_init(rules.cpu_quota);
    const bool has_light = threads_open(&scheduler->light);
    return threads_open(&scheduler->background) && has_light && scheduler->bell >= 0;
}

void scheduler_stop(Scheduler *scheduler)
{
    threads_close(&scheduler->light);
    threads_close(&scheduler->background);
    close(scheduler->bell);
}

bool scheduler_submit(Scheduler *scheduler, Task *task)
{
    const SchedulerRules *rules = &scheduler->rules;
    if (!task->is_background && scheduler->light_load >= rules->workers + rules->light_queue)
        return false;
    Budget *all = &rules->memory->all;
    task->scheduler = scheduler;
    task->state = TASK_QUEUED;
    task->search_budget = (Budget){LIGHT_SEARCH_BYTES, .parent = all, .appeal = appeal_for_search};
    task->reply_budget = (Budget){LIGHT_REPLY_BYTES, .parent = all, .appeal = appeal_for_reply};
    task->arena = (Arena){.budget = &task->reply_budget};
    task->reply = (Reply){.body = {.arena = &task->arena}};
    task->effort = (Effort){.budget = &task->search_budget,
                            .deadline_ns = task->deadline_ns,
                            .stop = &task->stop,
                            .pause = pause_search};
    task->wake = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    TaskList *list = task->is_background ? &scheduler->new_background : &scheduler->new_light;
    if (!task->group || join_group(task))
        TAILQ_INSERT_TAIL(list, task, link);
    scheduler->light_load += !task->is_background;
    return true;
}

void task_stop(Task *task)
{
    task->stop = true;
    if (task->state != TASK_NEW && task->state != TASK_DONE)
        heavy_wake(&task->scheduler->heavy, task);
}

void explain_overload(Problem *problem)
{
    problem_set(problem, PROBLEM_OVERLOADED,
                "The server has no room for this request now. Send it again in a moment.");
}

void task_explain_failure(const Task *task, Problem *problem)
{
    if (task->is_too_large)
        problem_set(problem, PROBLEM_BODY_TOO_LARGE,
                    "The request and its reply need more memory than unpark has been given. Send "
                    "a smaller one, or give it more with --memory-mib.");
    else
        explain_overload(problem);
}

int scheduler_dispatch(Scheduler *scheduler, int most_ms)
{
    /* Before the threads can end anything. */
    pthread_mutex_lock(&scheduler->lock);
    const bool may_sleep = most_ms != 0 && scheduler->ended_count == 0;
    scheduler->owner = may_sleep ? OWNER_ASLEEP : OWNER_AWAKE;
    /* Light tasks may end unannounced, and refusals fall due. */
    const bool is_settled = scheduler->light_load == 0 && TAILQ_EMPTY(&scheduler->refused);
    pthread_mutex_unlock(&scheduler->lock);
    threads_add(&scheduler->light, &scheduler->new_light);
    threads_add(&scheduler->background, &scheduler->new_background);
    if (!may_sleep)
        return 0;
    return is_settled ? most_ms : 1;
}

Task *scheduler_leave(Scheduler *scheduler)
{
    Task *task = TAILQ_FIRST(&scheduler->new_light);
    if (task)
        TAILQ_REMOVE(&scheduler->new_light, task, link);
    threads_add(&scheduler->light, &scheduler->new_light);
    threads_add(&scheduler->background, &scheduler->new_background);
    pthread_mutex_lock(&scheduler->lock);
    scheduler->owner = OWNER_GONE;
    pthread_mutex_unlock(&scheduler->lock);
    return task;
}

void scheduler_hand_out(Task *task)
{
    threads_add_one(&task->scheduler->light, task);
}

bool scheduler_take_over(Scheduler *scheduler)
{
    pthread_mutex_lock(&scheduler->lock);
    const bool is_vacant = scheduler->owner == OWNER_GONE;
    if (is_vacant)
        scheduler->owner = OWNER_AWAKE;
    pthread_mutex_unlock(&scheduler->lock);
    return is_vacant;
}

/* A task shows itself hard only by using up its time in the light lane, so clients that retry at
 * once could keep that lane full. A burst is therefore refused at once, but a flood that goes on
 * is refused at a steady rate, which leaves most of the lane free. */
static void hold_refusal(Scheduler *scheduler, Task *task, int64_t now_ns)
{
    enum {
        PART_OF_LANE = 16, /* that refused tasks may take: a sixteenth */
        PART_OF_HOLD = 16, /* of what is left of it, that one gap may take */
        BURST_NS = 2000 * NS_PER_MS,
        LONGEST_HOLD_NS = 1000 * NS_PER_MS,
    };
    const int64_t last_ns = MAX(scheduler->next_refusal_ns, now_ns - BURST_NS);
    /* With many clients the gaps narrow evenly. Were the hold simply cut off at its longest, those
     * that came together would keep coming back together. */
    const int64_t widest_gap_ns = (now_ns + LONGEST_HOLD_NS - last_ns) / PART_OF_HOLD;
    scheduler->next_refusal_ns =
        last_ns + MIN(task->solve_ns * PART_OF_LANE / scheduler->rules.workers, widest_gap_ns);
    task->release_ns = scheduler->next_refusal_ns;
    if (task->effort.deadline_ns)
        task->release_ns = MIN(task->release_ns, task->effort.deadline_ns);
    arena_release_all(&task->arena);
    task->reply.body = (Buffer){.failed = true};
    task->is_too_large = false; /* it never got as far as asking */
    TAILQ_INSERT_TAIL(&scheduler->refused, task, link);
}

static void finish(TaskList *list, Task *task)
{
    TAILQ_REMOVE(list, task, link);
    task->state = TASK_DONE;
    task->on_done(task);
}

void scheduler_collect(Scheduler *scheduler)
{
    TaskList ended = TAILQ_HEAD_INITIALIZER(ended);
    pthread_mutex_lock(&scheduler->lock);
    TAILQ_CONCAT(&ended, &scheduler->ended, link);
    scheduler->ended_count = 0;
    scheduler->owner = OWNER_AWAKE;
    pthread_mutex_unlock(&scheduler->lock);

    const int64_t now_ns = monotonic_ns();
    for (Task *task = TAILQ_FIRST(&ended), *next = NULL; task; task = next) {
        next = TAILQ_NEXT(task, link);
        scheduler->states_searched += task->effort.states;
        if (task->state == TASK_REFUSED) {
            TAILQ_REMOVE(&ended, task, link);
            hold_refusal(scheduler, task, now_ns);
        } else {
            finish(&ended, task);
        }
    }
    for (Task *task = TAILQ_FIRST(&scheduler->refused), *next = NULL; task; task = next) {
        next = TAILQ_NEXT(task, link);
        if (now_ns >= task->release_ns)
            finish(&scheduler->refused, task);
    }
}

bool scheduler_await(Scheduler *scheduler, int input, int most_ms)
{
    struct pollfd events[] = {{scheduler->bell, POLLIN, 0}, {input, POLLIN, 0}};
    poll(events, 2, scheduler_dispatch(scheduler, most_ms));
    eventfd_read(scheduler->bell, &(eventfd_t){0});
    scheduler_collect(scheduler);
    return events[1].revents != 0;
}

LaneLoad scheduler_load(Scheduler *scheduler, Lane lane)
{
    if (lane == LANE_LIGHT) {
        const int load = scheduler->light_load;
        const int running = MIN(load, scheduler->rules.workers);
        return (LaneLoad){running, load - running};
    }
    HeavyLane *heavy = &scheduler->heavy;
    return (LaneLoad){heavy_count(heavy, TASK_HEAVY), heavy_count(heavy, TASK_AWAITING_TURN) +
                                                          heavy_count(heavy, TASK_AWAITING_MEMORY) +
                                                          scheduler->background.queued};
}
