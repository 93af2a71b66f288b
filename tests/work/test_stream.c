#include "search/random.h"
#include "support/client.h"
#include "work/stream.h"
#include "workshop.h"

/* Job number i writes a line with i and some padding. A few take long, or write much. */
static struct {
    size_t issued, available, count;
    size_t last; /* the job that ends the stream, if not 0; those after it are endless */
    int padding; /* if not 0, of every line */
    atomic_int at_work;
    atomic_bool was_crowded; /* more jobs had begun than there are workers */
} toys;

static Supply next_toy(void *context, Job *job)
{
    (void)context;
    if (toys.issued == toys.available)
        return toys.issued == toys.count ? SUPPLY_END : SUPPLY_LATER;
    job->index = ++toys.issued;
    return SUPPLY_JOB;
}

static void write_line(Buffer *out, size_t index)
{
    Random random = {index};
    const int padding = random_below(&random, 200) ? random_below(&random, 50) : 200000;
    buffer_format(out, "%zu%*s\n", index, toys.padding ? toys.padding : padding, "");
}

static bool run_toy(const Job *job, Task *task)
{
    if (++toys.at_work > scheduler.rules.workers)
        toys.was_crowded = true;
    if (job->index % 1000 == 500)
        sleep_ms(12);
    while (toys.last && job->index > toys.last && effort_check(&task->effort))
        sleep_ms(1);
    write_line(&task->reply.body, job->index);
    task->reply.outcome = effort_check(&task->effort) ? REPLY_SOLVED : REPLY_LIMIT_REACHED;
    toys.at_work--;
    return job->index != toys.last;
}

static void open_stream(Stream *stream, size_t count, int time_limit_ms)
{
    open_workshop(3, 0);
    toys.count = count;
    toys.available = toys.available ? toys.available : count;
    stream_open(stream, (StreamRules){&scheduler,
                                      {next_toy, run_toy, NULL},
                                      .time_limit_ns = (int64_t)time_limit_ms * NS_PER_MS});
}

static void let_pieces_end(Stream *stream)
{
    while (stream->running > 0)
        turn();
}

/* Checks every line, feeding the source as it runs dry. Returns how many were solved. */
static size_t read_all(Stream *stream)
{
    size_t solved = 0;
    for (size_t index = 1; stream->state == STREAM_FLOWING;) {
        const Result *result = stream_peek(stream);
        if (!result) {
            toys.available += toys.count - toys.available < 777 ? toys.count - toys.available : 777;
            stream_fill(stream);
            turn();
            continue;
        }
        Buffer wanted = new_buffer();
        write_line(&wanted, index++);
        if (!text_is(result->output, string_of(&wanted)))
            ck_abort_msg("line %zu is wrong", index - 1);
        client_forget();
        solved += result->outcome == REPLY_SOLVED;
        stream_pop(stream);
    }
    ck_assert_int_eq(stream->state, STREAM_ENDED);
    ck_assert(!toys.was_crowded);
    stream_close(stream);
    return solved;
}

START_TEST(jobs_that_are_fed_in_chunks_come_back_whole_and_in_order)
{
    Stream stream;
    toys.available = 1;
    open_stream(&stream, (size_t)1 << _i, 0);
    ck_assert_uint_eq(read_all(&stream), toys.count);
}
END_TEST

START_TEST(work_and_its_clock_wait_for_a_reader_that_does_not_read)
{
    enum { HOUR_MS = 3600000 };
    Stream stream;
    toys.padding = 10000;
    open_stream(&stream, 3000, HOUR_MS);
    let_pieces_end(&stream);
    ck_assert_uint_lt(memory.all.used, 5 * MIB);
    const int64_t two_hours_ns = (int64_t)2 * HOUR_MS * NS_PER_MS; /* as if it had waited so long */
    stream.idle_since_ns -= two_hours_ns;
    stream.deadline_ns -= two_hours_ns;
    ck_assert_uint_eq(read_all(&stream), toys.count);
}
END_TEST

START_TEST(streams_that_nobody_reads_leave_memory_for_light_tasks)
{
    static Stream streams[80];
    toys.padding = 10000;
    open_stream(&streams[0], SIZE_MAX, 0);
    for (int i = 0; i < COUNT_OF(streams); i++) {
        if (i > 0)
            stream_open(&streams[i], streams[0].rules);
        let_pieces_end(&streams[i]);
        ck_assert_ptr_nonnull(stream_peek(&streams[i]));
    }
    ck_assert_uint_lt(memory.all.used, memory.all.limit / 2);
    for (int i = 0; i < COUNT_OF(streams); i++)
        stream_close(&streams[i]);
}
END_TEST

START_TEST(a_job_that_ends_the_stream_stops_those_after_it)
{
    Stream stream;
    toys.last = 2;
    open_stream(&stream, 100000, 0);
    ck_assert_uint_eq(read_all(&stream), toys.last);
    ck_assert_uint_lt(toys.issued, 100);
}
END_TEST

START_TEST(an_abandoned_stream_starts_nothing_more)
{
    Stream stream;
    open_stream(&stream, 1000, 0);
    const size_t issued = toys.issued;
    stream_abandon(&stream);
    let_pieces_end(&stream);
    ck_assert_uint_eq(toys.issued, issued);
    ck_assert_ptr_null(stream_peek(&stream));
    stream_close(&stream);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, close_workshop);
    tcase_add_loop_test(tests, jobs_that_are_fed_in_chunks_come_back_whole_and_in_order, 0, 14);
    tcase_add_test(tests, work_and_its_clock_wait_for_a_reader_that_does_not_read);
    tcase_add_test(tests, streams_that_nobody_reads_leave_memory_for_light_tasks);
    tcase_add_test(tests, a_job_that_ends_the_stream_stops_those_after_it);
    tcase_add_test(tests, an_abandoned_stream_starts_nothing_more);
}
