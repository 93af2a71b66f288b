#include "http/work/stream.h"
#include "search/random.h"
#include "support/client.h"
#include "workshop.h"

#include <stdlib.h>

static atomic_bool stop;

/* A line is "WORK PADDING". Its reply is its number, that many spaces, and whether it finished. */
static void toy_endpoint(const Call *call, Effort *effort, Reply *reply)
{
    char *end = NULL;
    const bool finished = effort_spend(effort, strtoul(call->body.bytes, &end, 10));
    buffer_format(&reply->body, "%zu%*s%s\n", call->line, (int)strtol(end, NULL, 10), "",
                  finished ? "" : "!");
}

static void ignore_progress(void *owner)
{
    (void)owner;
}

static void open_stream(Stream *stream, const char *body)
{
    ck_assert(stream_open(stream, (StreamSource){
                                      .batch = {toy_endpoint, {.body = text_of(body)}, MIB},
                                      .scheduler = &scheduler,
                                      .budget = &memory.bulk,
                                      .stop_easy = &stop,
                                      .stop_hard = &stop,
                                      .deadline_ns = INT64_MAX,
                                      .on_progress = ignore_progress,
                                  }));
}

static void let_tasks_end(Stream *stream)
{
    while (stream->running > 0)
        turn();
}

static const char *read_all(Stream *stream, Random *random)
{
    Buffer all = new_buffer();
    while (stream->state == STREAM_FLOWING) {
        char bytes[50000];
        const size_t room = (size_t)random_between(random, 1, sizeof bytes);
        buffer_add_text(&all, (Text){bytes, stream_read(stream, bytes, room)});
        if (!stream_is_ready(stream))
            turn();
    }
    ck_assert_int_eq(stream->state, STREAM_ENDED);
    stream_close(stream);
    return string_of(&all);
}

static void open_busy_workshop(void)
{
    settings.workers = 3;
    open_workshop();
}

START_TEST(any_mix_of_lines_comes_back_whole_and_in_order)
{
    Random random = {(uint64_t)_i};
    Buffer body = new_buffer();
    Buffer wanted = new_buffer();
    for (int line = 1, count = 1 << _i; line <= count; line++) {
        const int work = random_below(&random, 100) ? 10 : 1000000;
        const int padding = random_below(&random, 200) ? random_below(&random, 50) : 200000;
        if (line > 1 && random_below(&random, 10) == 0) {
            buffer_add(&body, " \r\n");
            continue;
        }
        buffer_format(&body, "%d %d\n", work, padding);
        buffer_format(&wanted, "%d%*s\n", line, padding, "");
    }
    Stream stream;
    open_stream(&stream, string_of(&body));
    ck_assert(!strcmp(read_all(&stream, &random), string_of(&wanted)));
}
END_TEST

START_TEST(work_waits_for_a_reader_that_does_not_read)
{
    enum { LINES = 3000, PADDING = 10000 };
    Stream stream;
    open_stream(&stream, repeated("1 10000\n", LINES));
    let_tasks_end(&stream);
    ck_assert_uint_lt(memory.all.used, 5 * MIB);
    ck_assert_uint_gt(strlen(read_all(&stream, &(Random){0})), LINES * PADDING);
    ck_assert_uint_eq(stream.lines_answered, LINES);
}
END_TEST

START_TEST(an_abandoned_stream_starts_nothing_more)
{
    Stream stream;
    open_stream(&stream, repeated("1 1\n", 1000));
    const int started = stream.running;
    stream_abandon(&stream);
    let_tasks_end(&stream);
    ck_assert_uint_eq(stream.lines_answered, started);
    stream_close(&stream);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_busy_workshop, close_workshop);
    tcase_add_loop_test(tests, any_mix_of_lines_comes_back_whole_and_in_order, 0, 14);
    tcase_add_test(tests, work_waits_for_a_reader_that_does_not_read);
    tcase_add_test(tests, an_abandoned_stream_starts_nothing_more);
}
