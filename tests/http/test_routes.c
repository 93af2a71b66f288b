#include "http/assets/assets.h"
#include "support/client.h"
#include "support/samples.h"
#include "support/suite.h"

#include <regex.h>
#include <unistd.h>

static Server server;

static void start(void)
{
    server = server_start("--cors-origin https://game.example");
}

static void stop(void)
{
    server_stop(&server);
}

static bool matches(const char *text, const char *pattern)
{
    regex_t regex;
    ck_assert_int_eq(regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB), 0);
    const bool found = regexec(&regex, text, 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

#define JSON "application/json"
#define PROBLEM "application/problem+json"

static const struct {
    Request request;
    int status;
    const char *content_type, *part, *allow;
} cases[] = {
    {{.path = "/healthz"}, 200, JSON, "\"ok\"", ""},
    {{.path = "/readyz?probe"}, 200, JSON, "\"ok\"", ""},
    {{.path = "/"}, 200, "text/html; charset=utf-8", "</html>", ""},
    {{.path = "/solve", .body = EASY_BOARD}, 200, JSON, EASY_ANSWER, ""},
    {{.path = "/solve?&target=%42&exit=down", .body = EASY_BOARD}, 200, JSON, "\"moves\":1", ""},
    {{.path = "/solve", .body = EASY_BOARD, .headers = {"Accept: text/plain"}},
     200,
     "text/plain; charset=utf-8",
     "down",
     ""},
    {{.path = "/solve/batch", .body = EASY_BOARD}, 200, "application/x-ndjson", "\"line\":1", ""},
    {{.path = "/hint/batch", .body = EASY_BOARD, .headers = {"Accept: text/plain"}},
     200,
     "application/x-ndjson",
     "{\"line\":1",
     ""},
    {{.path = "/picture?board=" EASY_BOARD}, 200, "image/svg+xml", "</svg>", ""},
    {{"PUT", .path = "/picture"}, 405, PROBLEM, "'PUT'", "GET, HEAD, POST, OPTIONS"},
    {{.path = "/generate/pack", .body = "{}"}, 422, PROBLEM, "invalid_field", ""},
    {{.path = "/generate/batch", .body = "{}"}, 404, PROBLEM, "not_found", ""},
    {{.path = "/solve", .body = ""}, 400, PROBLEM, "empty_body", ""},
    {{"POST", .path = "/solve/batch"}, 400, PROBLEM, "empty_body", ""},
    {{.path = "/solve", .body = "x", .headers = {"Content-Encoding: gzip"}},
     400,
     PROBLEM,
     "compressed",
     ""},
    {{.path = "/solve?sates", .body = EASY_BOARD}, 422, PROBLEM, "unknown_field", ""},
    {{.path = "/solver", .body = EASY_BOARD}, 404, PROBLEM, "not_found", ""},
    {{.path = "/playground/..%2F..%2Fmeson.build"}, 404, PROBLEM, "not_found", ""},
    {{.path = "/solve"}, 405, PROBLEM, "method_not_allowed", "POST, OPTIONS"},
    {{"PUT", "/healthz", .body = "x"}, 405, PROBLEM, "'PUT'", "GET, HEAD, OPTIONS"},
    {{"OPTIONS", .path = "/garage"}, 204, "", "", "POST, OPTIONS"},
};

START_TEST(each_reply_has_its_status_its_type_and_the_common_headers)
{
    const Response response = http_send(&server, cases[_i].request);
    ck_assert_int_eq(response.status, cases[_i].status);
    ck_assert_holds(response.body, cases[_i].part);
    ck_assert_str_eq(header_of(response, "Content-Type"), cases[_i].content_type);
    ck_assert_str_eq(header_of(response, "Allow"), cases[_i].allow);
    ck_assert_str_eq(header_of(response, "Vary"), "Accept");
    ck_assert_str_eq(header_of(response, "X-Content-Type-Options"), "nosniff");
    ck_assert_str_eq(header_of(response, "Access-Control-Allow-Origin"), "https://game.example");
    ck_assert_holds(header_of(response, "Access-Control-Expose-Headers"), "Server-Timing");
    ck_assert(matches(header_of(response, "X-Request-Id"), "^[0-9a-f]{16}$"));
}
END_TEST

START_TEST(timings_go_in_a_header_and_leave_the_bytes_alone)
{
    const Response first = http_post(&server, "/solve", EASY_BOARD);
    const Response second = http_post(&server, "/solve", EASY_BOARD);
    ck_assert(matches(header_of(first, "Server-Timing"),
                      "^queue;dur=[0-9]+\\.[0-9]{3}, solve;dur=[0-9]+\\.[0-9]{3}$"));
    ck_assert_str_eq(first.body, second.body);
    ck_assert_str_ne(header_of(first, "X-Request-Id"), header_of(second, "X-Request-Id"));
}
END_TEST

START_TEST(a_preflight_allows_the_headers_that_it_asks_for)
{
    const Response response = http_send(
        &server, (Request){"OPTIONS", "/solve",
                           .headers = {"Access-Control-Request-Headers: authorization,x-mine"}});
    ck_assert_str_eq(header_of(response, "Access-Control-Allow-Headers"), "authorization,x-mine");
    ck_assert_holds(header_of(response, "Access-Control-Allow-Methods"), "POST");
}
END_TEST

START_TEST(a_picture_may_run_no_script_and_load_nothing)
{
    const Response response = http_post(&server, "/picture", EASY_BOARD);
    ck_assert_holds(header_of(response, "Content-Security-Policy"), "default-src 'none';");
}
END_TEST

START_TEST(head_gives_the_length_and_no_body)
{
    const int socket = raw_connect(&server);
    raw_send(socket, "HEAD /healthz HTTP/1.0\r\n\r\n");
    const Response response = raw_receive(socket);
    ck_assert_holds(response.headers, "200 OK");
    ck_assert_str_eq(header_of(response, "Content-Length"), "16");
    ck_assert_str_eq(response.body, "");
    close(socket);
}
END_TEST

START_TEST(each_built_in_file_is_served_and_revalidated)
{
    for (const Asset *asset = assets; asset->path; asset++) {
        const Response response = http_get(&server, asset->path);
        ck_assert(text_is(asset->content, response.body));
        ck_assert_str_ne(header_of(response, "Content-Type"), "application/octet-stream");
        ck_assert_holds(header_of(response, "Content-Security-Policy"), "default-src 'self';");

        Buffer cached = new_buffer();
        buffer_format(&cached, "If-None-Match: \"old\", W/%s", header_of(response, "ETag"));
        Request again = {.path = asset->path, .headers = {string_of(&cached)}};
        ck_assert_int_eq(http_send(&server, again).status, 304);
        again.headers[0] = "If-None-Match: \"old\"";
        ck_assert_int_eq(http_send(&server, again).status, 200);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start, stop);
    tcase_add_loop_test(tests, each_reply_has_its_status_its_type_and_the_common_headers, 0,
                        COUNT_OF(cases));
    tcase_add_test(tests, timings_go_in_a_header_and_leave_the_bytes_alone);
    tcase_add_test(tests, a_preflight_allows_the_headers_that_it_asks_for);
    tcase_add_test(tests, a_picture_may_run_no_script_and_load_nothing);
    tcase_add_test(tests, head_gives_the_length_and_no_body);
    tcase_add_test(tests, each_built_in_file_is_served_and_revalidated);
}
