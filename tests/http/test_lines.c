#include "api/batch.h"
#include "support/client.h"
#include "support/suite.h"

static void echo(const Call *call, Effort *effort, Reply *reply)
{
    effort_spend(effort, text_is(call->body, "hard") ? 100000 : 600);
    buffer_format(&reply->body, "%zu=%.*s;", call->line, (int)call->body.size, call->body.bytes);
    if (text_is(call->body, "greedy"))
        reply->body.failed = true;
}

static const Batch batch = {.endpoint = echo, .max_line_bytes = 8};

static const struct {
    const char *body, *replies;
} bodies[] = {
    {"a\nb\n", "1=a;2=b;"},   {"a\n\n \t\nb", "1=a;4=b;"},     {"a\r\n\r\nb\r\n", "1=a\r;3=b\r;"},
    {"a\r\rb\r", "1=a;3=b;"}, {"\xEF\xBB\xBF\r\na\n", "2=a;"},
};

START_TEST(lines_are_numbered_as_an_editor_shows_them)
{
    Lines lines = lines_of(text_of(bodies[_i].body));
    Reply reply = {.body = new_buffer()};
    ck_assert(batch_answer_easy(&batch, &lines, &(Effort){.allowance = 1000}, &reply));
    ck_assert_str_eq(string_of(&reply.body), bodies[_i].replies);
}
END_TEST

START_TEST(a_hard_line_is_left_for_another_try)
{
    Lines lines = lines_of(text_of("a\nhard\ngreedy\n123456789\nb"));
    Reply reply = {.body = new_buffer()};
    ck_assert(!batch_answer_easy(&batch, &lines, &(Effort){.allowance = 1000}, &reply));
    ck_assert_str_eq(string_of(&reply.body), "1=a;");
    batch_answer_hard(&batch, &lines, &(Effort){0}, &reply);
    ck_assert(!batch_answer_easy(&batch, &lines, &(Effort){0}, &reply));
    ck_assert_str_eq(string_of(&reply.body), "1=a;2=hard;");

    batch_answer_hard(&batch, &lines, &(Effort){0}, &reply);
    ck_assert(batch_answer_easy(&batch, &lines, &(Effort){0}, &reply));
    const char *replies = string_of(&reply.body);
    ck_assert_holds(replies, "{\"line\":3,\"status\":\"error\",\"error\":{\"status\":503");
    ck_assert_holds(replies, "{\"line\":4,\"status\":\"error\",\"error\":{\"status\":413");
    ck_assert_holds(replies, "5=b;");
}
END_TEST

START_TEST(a_batch_is_refused_if_it_is_empty_too_long_or_utf16)
{
    Problem problem;
    ck_assert(batch_accepts(text_of("a\n\n\nb\n\n"), 2, &problem));
    ck_assert(!batch_accepts(text_of("a\nb\nc"), 2, &problem));
    ck_assert_int_eq(problem.code, PROBLEM_BODY_TOO_LARGE);
    ck_assert(!batch_accepts(text_of("\xEF\xBB\xBF \r\n"), 2, &problem));
    ck_assert_int_eq(problem.code, PROBLEM_EMPTY_BODY);
    ck_assert(!batch_accepts((Text){"\xFF\xFEz\0\n\0", 6}, 2, &problem));
    ck_assert_holds(problem.detail, "UTF-16");
    ck_assert(!batch_accepts((Text){"z\0\n\0", 4}, 2, &problem));
    ck_assert_int_eq(problem.code, PROBLEM_BAD_REQUEST);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, lines_are_numbered_as_an_editor_shows_them, 0, COUNT_OF(bodies));
    tcase_add_test(tests, a_hard_line_is_left_for_another_try);
    tcase_add_test(tests, a_batch_is_refused_if_it_is_empty_too_long_or_utf16);
}
