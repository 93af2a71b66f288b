#include "http/headers.h"
#include "support/client.h"
#include "support/suite.h"

static Headers headers_of(const char *name, const char *value)
{
    Headers headers = {0};
    headers_add(&headers, text_of(name), text_of(value));
    return headers;
}

static const struct {
    const char *accept;
    bool prefers_text;
} accepts[] = {
    {"", false},
    {"*/*", false},
    {"text/plain", true},
    {" TEXT/Plain ; charset=utf-8 ", true},
    {"text/*", true},
    {"application/json, text/plain, */*", false},
    {"text/plain, application/json", false},
    {"text/plain, */*;q=0.9", true},
    {"text/plain;q=0.5, application/json;q=0.499", true},
    {"text/plain;q=0.45, application/*;Q=0.5", false},
    {"text/plain;q=0", false},
    {"application/json;q=0, */*;q=0.1", true},
    {"text/*, text/plain;q=0.1, */*;q=0.2", false},
    {"text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", false},
    {"text/plain;q=.3, */*; q=.2", true},
    {"text/html;note=\"a,text/plain,b\"", false},
    {"text/plainer", false},
};

START_TEST(text_is_sent_only_where_accept_prefers_it)
{
    const Headers headers = headers_of("accept", accepts[_i].accept);
    ck_assert_int_eq(headers_prefer_text(&headers), accepts[_i].prefers_text);
}
END_TEST

START_TEST(several_accept_headers_are_one_list)
{
    Headers headers = headers_of("Accept", "application/json;q=0.5");
    headers_add(&headers, text_of("Accept"), text_of("*/*"));
    ck_assert(headers_prefer_text(&headers));
}
END_TEST

START_TEST(a_length_is_digits_that_fit)
{
    ck_assert_int_eq(headers_of("Content-Length", "0120").length, 120);
    ck_assert_ptr_null(headers_of("Content-Length", "9223372036854775807").fault);
    const char *const bad[] = {"", "-1", "+1", "1,1", "0x10", "1 2", "18446744073709551616"};
    for (int i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(headers_of("Content-Length", bad[i]).fault, "took '%s'", bad[i]);
}
END_TEST

START_TEST(a_fault_is_not_forgotten)
{
    Headers headers = headers_of("Bad Name", "1");
    headers_add(&headers, text_of("Good-Name"), text_of("1"));
    ck_assert_ptr_nonnull(headers.fault);
}
END_TEST

START_TEST(a_request_id_is_kept_only_if_it_is_short_and_plain)
{
    ck_assert(text_is(headers_of("x-request-id", " a \"b\" ").request_id, "a \"b\""));
    ck_assert_uint_eq(headers_of("X-Request-Id", repeated("a", 128)).request_id.size, 128);
    ck_assert_uint_eq(headers_of("X-Request-Id", repeated("a", 129)).request_id.size, 0);
    ck_assert_uint_eq(headers_of("X-Request-Id", "a\x1B[2J").request_id.size, 0);
    ck_assert_uint_eq(headers_of("X-Request-Id", "\xFF").request_id.size, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, text_is_sent_only_where_accept_prefers_it, 0, COUNT_OF(accepts));
    tcase_add_test(tests, several_accept_headers_are_one_list);
    tcase_add_test(tests, a_length_is_digits_that_fit);
    tcase_add_test(tests, a_fault_is_not_forgotten);
    tcase_add_test(tests, a_request_id_is_kept_only_if_it_is_short_and_plain);
}
