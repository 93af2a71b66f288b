#include "workshop.h"

/* Work that takes no time, but for the last unit of an endless job, which lasts until it stops. */
static const uint64_t EASY = 1000, MIDDLING = 2000000, ENDLESS = UINT64_MAX / 2;

typedef struct {
    Task task;
    uint64_t work;
    size_t reply_bytes;
    int tries;
    atomic_bool stop;
    bool is_done;
} Job;

static void run_job(Task *task, Effort *effort, Reply *reply)
{
    Job *job = task->owner;
    job->tries++;
    const uint64_t possible = effort->allowance ? effort->allowance + 1 : ENDLESS;
    effort_spend(effort, job->work < possible ? job->work : possible);
    while (job->work == ENDLESS && effort_check(effort))
        sleep_ms(1);
    reply->outcome = effort->halt == HALT_NONE ? REPLY_SOLVED : REPLY_LIMIT_REACHED;
    buffer_extend(&reply->body, job->reply_bytes);
}

static void finish_job(Task *task)
{
    ((Job *)task->owner)->is_done = true;
}

static bool submit(Job *job, LaneKind lane)
{
    job->task.run = run_job;
    job->task.on_done = finish_job;
    job->task.owner = job;
    job->task.stop = &job->stop;
    job->task.deadline_ns = INT64_MAX;
    return scheduler_submit(&scheduler, &job->task, lane);
}

/* REPLY_ERROR stands for no reply. */
static ReplyOutcome await(Job *job)
{
    while (!job->is_done)
        turn();
    const ReplyOutcome outcome = job->task.has_reply ? job->task.reply.outcome : REPLY_ERROR;
    task_release_reply(&job->task);
    return outcome;
}

static ReplyOutcome run_to_end(Job *job)
{
    ck_assert(submit(job, LANE_LIGHT));
    return await(job);
}

/* Returns once the job is running in the heavy lane, or waiting for it. */
static void start_endless(Job *job)
{
    job->work = ENDLESS;
    ck_assert(submit(job, LANE_LIGHT));
    while (job->task.lane != LANE_HEAVY || !job->task.had_express_try)
        turn();
}

static void stop_endless(Job *job)
{
    job->stop = true;
    ck_assert_int_eq(await(job), REPLY_LIMIT_REACHED);
}

START_TEST(a_job_is_tried_again_only_if_it_needs_more)
{
    Job easy = {.work = EASY};
    Job middling = {.work = MIDDLING};
    Job long_winded = {.work = EASY, .reply_bytes = MIB};
    ck_assert_int_eq(run_to_end(&easy), REPLY_SOLVED);
    ck_assert_int_eq(easy.tries, 1);
    ck_assert_int_eq(run_to_end(&middling), REPLY_SOLVED);
    ck_assert_int_eq(middling.tries, 2);
    ck_assert_int_eq(middling.task.lane, LANE_HEAVY);
    ck_assert_int_eq(run_to_end(&long_winded), REPLY_SOLVED);
    ck_assert_int_eq(long_winded.tries, 2);
}
END_TEST

START_TEST(easy_and_middling_jobs_pass_the_hard_ones)
{
    Job hard[2] = {0};
    start_endless(&hard[0]);
    start_endless(&hard[1]);
    Job easy = {.work = EASY};
    Job middling = {.work = MIDDLING};
    ck_assert_int_eq(run_to_end(&easy), REPLY_SOLVED);
    ck_assert_int_eq(run_to_end(&middling), REPLY_SOLVED);
    ck_assert_int_eq(middling.task.lane, LANE_EXPRESS);
    stop_endless(&hard[0]);
    stop_endless(&hard[1]);
}
END_TEST

START_TEST(a_job_whose_deadline_passes_in_the_queue_keeps_its_earlier_reply)
{
    Job hard[2] = {0};
    start_endless(&hard[0]);
    start_endless(&hard[1]);
    hard[1].task.deadline_ns = monotonic_ns();
    ck_assert_int_eq(await(&hard[1]), REPLY_LIMIT_REACHED);
    ck_assert_int_eq(hard[1].tries, 2);
    stop_endless(&hard[0]);
}
END_TEST

START_TEST(a_long_reply_is_still_written_when_time_has_run_out)
{
    Job long_winded = {.work = EASY, .reply_bytes = MIB, .stop = true};
    Job impossible = {.work = EASY, .reply_bytes = (size_t)1000 * MIB, .stop = true};
    ck_assert_int_eq(run_to_end(&long_winded), REPLY_LIMIT_REACHED);
    ck_assert_int_eq(run_to_end(&impossible), REPLY_ERROR);
    ck_assert_int_eq(scheduler.hard_count, 0);
}
END_TEST

START_TEST(a_full_heavy_lane_refuses_all_but_patient_jobs)
{
    Job hard[3] = {0};
    for (int i = 0; i < 3; i++)
        start_endless(&hard[i]);
    Job refused = {.work = MIDDLING};
    ck_assert_int_eq(run_to_end(&refused), REPLY_ERROR);
    Job large = {.work = EASY};
    ck_assert(submit(&large, LANE_HEAVY));
    ck_assert_int_eq(await(&large), REPLY_SOLVED);
    Job patient = {.task.is_patient = true, .work = MIDDLING};
    ck_assert(submit(&patient, LANE_HEAVY));
    for (int i = 0; i < 3; i++)
        stop_endless(&hard[i]);
    ck_assert_int_eq(await(&patient), REPLY_SOLVED);
    ck_assert_int_eq(scheduler.hard_count, 0);
}
END_TEST

START_TEST(a_full_light_lane_refuses)
{
    Job jobs[4] = {0};
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(submit(&jobs[i], LANE_LIGHT), i < 3);
    ck_assert_int_eq(scheduler_queue_depth(&scheduler, LANE_LIGHT), 2);
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(await(&jobs[i]), REPLY_SOLVED);
}
END_TEST

START_TEST(light_jobs_have_memory_when_the_rest_is_taken)
{
    ck_assert(budget_take(&memory.bulk, memory.bulk.limit));
    Job easy = {.work = EASY, .reply_bytes = 10000};
    Job middling = {.work = MIDDLING, .reply_bytes = 10000};
    ck_assert_int_eq(run_to_end(&easy), REPLY_SOLVED);
    ck_assert_int_eq(run_to_end(&middling), REPLY_ERROR);
    budget_give(&memory.bulk, memory.bulk.limit);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_workshop, close_workshop);
    tcase_add_test(tests, a_job_is_tried_again_only_if_it_needs_more);
    tcase_add_test(tests, easy_and_middling_jobs_pass_the_hard_ones);
    tcase_add_test(tests, a_job_whose_deadline_passes_in_the_queue_keeps_its_earlier_reply);
    tcase_add_test(tests, a_long_reply_is_still_written_when_time_has_run_out);
    tcase_add_test(tests, a_full_heavy_lane_refuses_all_but_patient_jobs);
    tcase_add_test(tests, a_full_light_lane_refuses);
    tcase_add_test(tests, light_jobs_have_memory_when_the_rest_is_taken);
}
