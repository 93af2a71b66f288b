#include "work/machine.h"
#include "workshop.h"

enum { ENDLESS = 1000000, STEP_BYTES = MIB };

/* A search that takes its memory step by step, and then spends its CPU time. */
typedef struct {
    Task task;
    int cpu_ms;
    size_t search_bytes, reply_bytes;
    int runs;
    atomic_bool has_its_memory;
} Toy;

static void spin(Effort *effort, int64_t ns)
{
    const int64_t end_ns = thread_cpu_ns() + ns;
    while (effort_check(effort) && thread_cpu_ns() < end_ns) {
    }
}

static void run_toy(Task *task)
{
    Toy *toy = task->owner;
    Effort *effort = &task->effort;
    toy->runs++;
    size_t held = 0;
    while (held < toy->search_bytes && effort->halt == HALT_NONE) {
        if (budget_take(effort->budget, STEP_BYTES))
            held += STEP_BYTES;
        else
            effort_halt(effort, HALT_MEMORY);
        spin(effort, NS_PER_MS / 2);
    }
    toy->has_its_memory = true;
    if (toy->cpu_ms > 0)
        spin(effort, (int64_t)toy->cpu_ms * NS_PER_MS);
    budget_give(effort->budget, held);
    buffer_extend(&task->reply.body, toy->reply_bytes);
}

static void do_nothing(Task *task)
{
    (void)task;
}

static bool submit(Toy *toy)
{
    toy->task.run = run_toy;
    toy->task.on_done = do_nothing;
    toy->task.owner = toy;
    return scheduler_submit(&scheduler, &toy->task);
}

typedef enum { FINISHED, OUT_OF_TIME, OUT_OF_MEMORY, OVERLOADED, TOO_LARGE } End;

static End await(Toy *toy)
{
    const Task *task = &toy->task;
    while (task->state != TASK_DONE)
        turn();
    arena_release_all(&toy->task.arena);
    ck_assert_int_le(toy->runs, 1);
    if (task->reply.body.failed)
        return task->is_too_large ? TOO_LARGE : OVERLOADED;
    if (task->effort.halt == HALT_NONE)
        return FINISHED;
    return task->effort.halt == HALT_TIME ? OUT_OF_TIME : OUT_OF_MEMORY;
}

static End run_to_end(Toy toy)
{
    ck_assert(submit(&toy));
    return await(&toy);
}

/* Returns once the toy is in the heavy lane, with all its memory. */
static void start_endless(Toy *toy, size_t search_bytes)
{
    *toy = (Toy){.cpu_ms = ENDLESS, .search_bytes = search_bytes};
    ck_assert(submit(toy));
    while (task_is_light(&toy->task) || !toy->has_its_memory)
        turn();
}

static void stop_endless(Toy *toys, int count)
{
    for (int i = 0; i < count; i++) {
        task_stop(&toys[i].task);
        ck_assert_int_eq(await(&toys[i]), OUT_OF_TIME);
    }
}

static size_t searchable_bytes(void)
{
    return memory.all.limit - memory.search_reserve;
}

START_TEST(every_kind_of_task_passes_endless_ones_and_runs_once)
{
    open_workshop(1, 10);
    Toy hard[3];
    for (int i = 0; i < COUNT_OF(hard); i++)
        start_endless(&hard[i], 0);
    ck_assert_int_eq(run_to_end((Toy){0}), FINISHED);
    ck_assert_int_eq(run_to_end((Toy){.cpu_ms = 20}), FINISHED);
    ck_assert_int_eq(run_to_end((Toy){.reply_bytes = MIB}), FINISHED);
    ck_assert_int_eq(run_to_end((Toy){.task.input_bytes = MIB}), FINISHED);
    ck_assert_int_eq(run_to_end((Toy){.task.is_background = true, .cpu_ms = 20}), FINISHED);
    ck_assert_int_le(scheduler_load(&scheduler, LANE_HEAVY).running, 1);
    stop_endless(hard, COUNT_OF(hard));
}
END_TEST

/* It is neither the oldest nor, while fresh tasks keep coming, the one that has run least. */
START_TEST(a_task_advances_between_an_older_one_and_a_flow_of_newer_ones)
{
    open_workshop(1, 10);
    Toy hard;
    start_endless(&hard, 0);
    Toy middling = {.cpu_ms = 30};
    ck_assert(submit(&middling));
    while (middling.task.state != TASK_DONE)
        run_to_end((Toy){.task.is_background = true, .cpu_ms = 1});
    ck_assert_int_eq(await(&middling), FINISHED);
    stop_endless(&hard, 1);
}
END_TEST

static void block_until_stopped(Task *task)
{
    while (!task->stop)
        sleep_ms(1);
}

/* A lone one waits to the end, and a crowd for all but a sixteenth of its time. */
START_TEST(tasks_that_get_no_turn_still_keep_their_deadline)
{
    enum { CROWD = 60, LIMIT_NS = 160 * NS_PER_MS };
    open_workshop(1, CROWD);
    Task blocker = {block_until_stopped, do_nothing, .is_background = true};
    scheduler_submit(&scheduler, &blocker);
    while (blocker.state != TASK_HEAVY)
        turn();
    static Toy toys[CROWD];
    const int count = _i ? CROWD : 1;
    const int64_t deadline_ns = monotonic_ns() + LIMIT_NS;
    for (int i = 0; i < count; i++) {
        toys[i] = (Toy){.task.deadline_ns = deadline_ns, .cpu_ms = ENDLESS};
        ck_assert(submit(&toys[i]));
    }
    for (int i = 0; i < count; i++) {
        ck_assert_int_eq(await(&toys[i]), OUT_OF_TIME);
        ck_assert_int_ge(toys[i].task.since_ns, deadline_ns - (_i ? LIMIT_NS / 16 : 0));
    }
    task_stop(&blocker);
    while (blocker.state != TASK_DONE)
        turn();
}
END_TEST

START_TEST(a_full_heavy_lane_refuses_only_requests_that_need_it)
{
    open_workshop(1, 1);
    Toy hard[2];
    for (int i = 0; i < COUNT_OF(hard); i++)
        start_endless(&hard[i], 0);
    ck_assert_int_eq(run_to_end((Toy){.cpu_ms = ENDLESS}), OVERLOADED);
    ck_assert_int_eq(run_to_end((Toy){.reply_bytes = MIB}), OVERLOADED);
    ck_assert_int_eq(run_to_end((Toy){0}), FINISHED);
    ck_assert_int_eq(run_to_end((Toy){.task.is_background = true, .cpu_ms = 5}), FINISHED);
    stop_endless(hard, COUNT_OF(hard));
    ck_assert_int_eq(run_to_end((Toy){.cpu_ms = 5}), FINISHED);
}
END_TEST

START_TEST(a_flood_of_refusals_is_spaced_out)
{
    open_workshop(1, 0);
    Toy hard;
    start_endless(&hard, 0);
    scheduler.next_refusal_ns = monotonic_ns() + 1000 * NS_PER_MS; /* as a flood leaves it */
    Toy refused = {.cpu_ms = ENDLESS};
    const int64_t submitted_ns = monotonic_ns();
    ck_assert(submit(&refused));
    ck_assert_int_eq(await(&refused), OVERLOADED);
    ck_assert_int_gt(monotonic_ns() - submitted_ns, 900 * NS_PER_MS);
    stop_endless(&hard, 1);
}
END_TEST

START_TEST(a_full_light_lane_refuses)
{
    open_workshop(1, 0);
    static Toy toys[102];
    for (int i = 0; i < COUNT_OF(toys); i++)
        ck_assert_int_eq(submit(&toys[i]), i < 101);
    ck_assert_int_eq(scheduler_load(&scheduler, LANE_LIGHT).waiting, 100);
    for (int i = 0; i < 101; i++)
        ck_assert_int_eq(await(&toys[i]), FINISHED);
}
END_TEST

START_TEST(the_search_that_holds_most_gives_way)
{
    open_workshop(2, 10);
    Toy hog;
    Toy modest;
    start_endless(&modest, 10 * MIB);
    start_endless(&hog, searchable_bytes() - 20 * MIB);
    ck_assert_int_eq(run_to_end((Toy){.search_bytes = 30 * MIB}), FINISHED);
    ck_assert_int_eq(await(&hog), OUT_OF_MEMORY);
    ck_assert_int_eq(run_to_end((Toy){.search_bytes = SIZE_MAX}), OUT_OF_MEMORY);
    stop_endless(&modest, 1);
}
END_TEST

static void be_told_too_late(Task *task)
{
    task->must_give_way = true;
    run_toy(task);
}

START_TEST(a_search_does_not_give_way_for_what_the_one_before_it_held)
{
    open_workshop(1, 0);
    Toy toy = {{be_told_too_late, do_nothing, &toy, .is_background = true}, .cpu_ms = 1};
    ck_assert(scheduler_submit(&scheduler, &toy.task));
    ck_assert_int_eq(await(&toy), FINISHED);
}
END_TEST

START_TEST(searches_that_do_not_fit_together_finish_one_after_another)
{
    open_workshop(2, 0);
    Toy toys[8];
    for (int i = 0; i < COUNT_OF(toys); i++) {
        toys[i] = (Toy){.task.is_background = true, .search_bytes = memory.fair_share - STEP_BYTES};
        ck_assert(submit(&toys[i]));
    }
    for (int i = 0; i < COUNT_OF(toys); i++)
        ck_assert_int_eq(await(&toys[i]), FINISHED);
}
END_TEST

START_TEST(unread_replies_leave_memory_for_light_tasks_and_for_searches)
{
    open_workshop(1, 10);
    ck_assert(budget_take(&memory.transfers, memory.transfers.limit));
    ck_assert_int_eq(run_to_end((Toy){.reply_bytes = 10000}), FINISHED);
    ck_assert_int_eq(run_to_end((Toy){.search_bytes = memory.fair_share - STEP_BYTES}), FINISHED);
    ck_assert_int_eq(run_to_end((Toy){.reply_bytes = MIB}), OVERLOADED);
    ck_assert_int_eq(run_to_end((Toy){.reply_bytes = memory.all.limit}), TOO_LARGE);
    budget_give(&memory.transfers, memory.transfers.limit);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, close_workshop);
    tcase_add_test(tests, every_kind_of_task_passes_endless_ones_and_runs_once);
    tcase_add_test(tests, a_task_advances_between_an_older_one_and_a_flow_of_newer_ones);
    tcase_add_loop_test(tests, tasks_that_get_no_turn_still_keep_their_deadline, 0, 2);
    tcase_add_test(tests, a_full_heavy_lane_refuses_only_requests_that_need_it);
    tcase_add_test(tests, a_flood_of_refusals_is_spaced_out);
    tcase_add_test(tests, a_full_light_lane_refuses);
    tcase_add_test(tests, the_search_that_holds_most_gives_way);
    tcase_add_test(tests, a_search_does_not_give_way_for_what_the_one_before_it_held);
    tcase_add_test(tests, searches_that_do_not_fit_together_finish_one_after_another);
    tcase_add_test(tests, unread_replies_leave_memory_for_light_tasks_and_for_searches);
}
