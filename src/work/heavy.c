#include "work/heavy.h"

#include <sys/param.h>

enum {
    TURN_NS = 5 * NS_PER_MS,
    MIDDLING_NS = 300 * NS_PER_MS,
    ENDING_NS = 2 * NS_PER_MS, /* to free a search's tables and write its best plan */
    TOLERATED_LATENESS_NS = 10 * NS_PER_MS,
    MEMORY_LOOK_NS = 5 * NS_PER_MS, /* nothing announces that memory has been freed */
};

void heavy_open(HeavyLane *lane, Memory *memory, int turns, int places)
{
    *lane = (HeavyLane){
        .memory = memory,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .tasks = TAILQ_HEAD_INITIALIZER(lane->tasks),
        .turns = turns,
        .free_turns = turns,
        .free_places = places,
    };
}

/* Turns. The static functions here and below are called with the lock held. */

typedef enum { TO_OLDEST, TO_LEAST_RUN, TO_LONGEST_WAITING } TurnRule;

static const TurnRule rotation[] = {TO_OLDEST,    TO_LEAST_RUN, TO_OLDEST,
                                    TO_LEAST_RUN, TO_OLDEST,    TO_LONGEST_WAITING};

static bool goes_before(const Task *task, const Task *older, TurnRule rule)
{
    return (rule == TO_LEAST_RUN && task->solve_ns < MIN(older->solve_ns, MIDDLING_NS)) ||
           (rule == TO_LONGEST_WAITING && task->since_ns < older->since_ns);
}

static Task *next_in_line(HeavyLane *lane)
{
    const TurnRule rule = rotation[lane->turns_given % (sizeof rotation / sizeof *rotation)];
    Task *next = NULL;
    Task *task = NULL;
    TAILQ_FOREACH (task, &lane->tasks, link)
        if (task->state == TASK_AWAITING_TURN && (!next || goes_before(task, next, rule)))
            next = task;
    return next;
}

/* Ends the task's turn, if it has one, and hands out the turns that are free. */
static void change_state(HeavyLane *lane, Task *task, TaskState state)
{
    lane->free_turns += task->state == TASK_HEAVY;
    task_enter(task, state);
    for (Task *next = NULL; lane->free_turns > 0 && (next = next_in_line(lane));) {
        lane->free_turns--;
        lane->turns_given++;
        next->state = TASK_HEAVY;
        pthread_cond_signal(&next->wake);
    }
}

static int64_t deadline_of(const Effort *effort)
{
    return effort->deadline_ns ? effort->deadline_ns : INT64_MAX;
}

/* Ending takes time too, and in a crowd many searches may have to end at once. So those that wait
 * give up a little early, by less than the wait for one more turn. */
static int64_t give_up_time(const HeavyLane *lane, const Task *task, const Effort *effort)
{
    const int64_t lead_ns = lane->count / lane->turns * ENDING_NS - TOLERATED_LATENESS_NS;
    const int64_t allowed_ns = deadline_of(effort) - task->entered_ns;
    return deadline_of(effort) - MAX(0, MIN(lead_ns, allowed_ns / 16));
}

static bool must_halt(const Task *task, int64_t deadline_ns)
{
    return task->stop || task->must_give_way || monotonic_ns() >= deadline_ns;
}

static void sleep_until(HeavyLane *lane, Task *task, int64_t ns)
{
    const struct timespec time = {ns / NS_PER_SECOND, ns % NS_PER_SECOND};
    pthread_cond_clockwait(&task->wake, &lane->lock, CLOCK_MONOTONIC, &time);
}

/* False if its time has run out. */
static bool await_turn(HeavyLane *lane, Task *task, const Effort *effort)
{
    change_state(lane, task, TASK_AWAITING_TURN);
    const int64_t end_ns = give_up_time(lane, task, effort);
    while (task->state == TASK_AWAITING_TURN && !must_halt(task, end_ns))
        sleep_until(lane, task, end_ns);
    if (task->state == TASK_AWAITING_TURN)
        task->state = TASK_ENDING;
    task->since_ns = monotonic_ns();
    return task->since_ns < end_ns;
}

bool heavy_pause(HeavyLane *lane, Task *task, Effort *effort)
{
    bool has_time = true;
    if (task->state != TASK_HEAVY || monotonic_ns() - task->since_ns >= TURN_NS) {
        pthread_mutex_lock(&lane->lock);
        has_time = await_turn(lane, task, effort);
        pthread_mutex_unlock(&lane->lock);
    }
    if (task->must_give_way) {
        task->must_give_way = false;
        /* The search that was meant may have ended, and a piece's next job begun. */
        if (task->search_budget.used > lane->memory->fair_share)
            effort_halt(effort, HALT_MEMORY);
    }
    return has_time;
}

/* Memory. */

typedef enum {
    CLAIM_GRANTED,
    CLAIM_DENIED,    /* the task that asks is the one that must give way */
    CLAIM_PROMISED,  /* another has been told to */
    CLAIM_POSTPONED, /* none holds enough to be told; one has to finish first */
} Claim;

static Claim claim_memory(HeavyLane *lane, Task *task, size_t bytes)
{
    Task *largest = task;
    Task *each = NULL;
    TAILQ_FOREACH (each, &lane->tasks, link)
        if (each->search_budget.used > largest->search_budget.used)
            largest = each;
    const size_t most = largest->search_budget.used;
    const size_t share = lane->memory->fair_share;
    const size_t kept_for_largest = largest != task && most < share ? share - most : 0;
    if (budget_take_leaving(&task->search_budget, bytes,
                            lane->memory->search_reserve + kept_for_largest))
        return CLAIM_GRANTED;
    const size_t wanted = task->search_budget.used + bytes;
    if (largest == task || wanted > MAX(most, share))
        return CLAIM_DENIED;
    if (most <= share)
        return CLAIM_POSTPONED;
    largest->must_give_way = true;
    pthread_cond_signal(&largest->wake);
    return CLAIM_PROMISED;
}

bool heavy_take_memory(HeavyLane *lane, Task *task, size_t bytes)
{
    pthread_mutex_lock(&lane->lock);
    Claim claim = claim_memory(lane, task, bytes);
    while (claim != CLAIM_GRANTED && claim != CLAIM_DENIED &&
           !must_halt(task, deadline_of(&task->effort))) {
        change_state(lane, task, TASK_AWAITING_MEMORY);
        sleep_until(lane, task, monotonic_ns() + MEMORY_LOOK_NS);
        claim = claim_memory(lane, task, bytes);
    }
    if (task->state != TASK_HEAVY)
        await_turn(lane, task, &task->effort);
    pthread_mutex_unlock(&lane->lock);
    return claim == CLAIM_GRANTED;
}

/* Coming and going. */

/* While searches wait for memory, a newcomer would only use up the room kept for the largest. */
bool heavy_enter(HeavyLane *lane, Task *task, int extra_places)
{
    pthread_mutex_lock(&lane->lock);
    const bool has_room = task->is_background || (lane->free_places + extra_places > 0 &&
                                                  claim_memory(lane, task, 0) != CLAIM_POSTPONED);
    if (has_room) {
        lane->free_places -= !task->is_background;
        TAILQ_INSERT_TAIL(&lane->tasks, task, link);
        lane->count++;
        task->entered_ns = monotonic_ns();
        task->search_budget.limit = SIZE_MAX;
        /* Up to there no search is in another's way, so none needs the lock. */
        task->search_budget.reserve = lane->memory->search_reserve + lane->memory->fair_share;
    }
    pthread_mutex_unlock(&lane->lock);
    return has_room;
}

void heavy_leave(HeavyLane *lane, Task *task)
{
    pthread_mutex_lock(&lane->lock);
    TAILQ_REMOVE(&lane->tasks, task, link);
    lane->count--;
    lane->free_places += !task->is_background;
    change_state(lane, task, TASK_ENDING);
    pthread_mutex_unlock(&lane->lock);
}

void heavy_wake(HeavyLane *lane, Task *task)
{
    pthread_mutex_lock(&lane->lock);
    pthread_cond_signal(&task->wake);
    pthread_mutex_unlock(&lane->lock);
}

int heavy_count(HeavyLane *lane, TaskState state)
{
    int count = 0;
    const Task *task = NULL;
    pthread_mutex_lock(&lane->lock);
    TAILQ_FOREACH (task, &lane->tasks, link)
        count += task->state == state;
    pthread_mutex_unlock(&lane->lock);
    return count;
}
