#include "api/sentence.h"
#include "support/client.h"
#include "support/samples.h"
#include "support/suite.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MIB = 1 << 20 };

static const char *padded_board(size_t size)
{
    Buffer body = new_buffer();
    buffer_add(&body, "{\"board\":\"" EASY_BOARD "\"}");
    buffer_add(&body, repeated(" ", size - body.size));
    return string_of(&body);
}

static const char *const framings[] = {"Expect:", "Expect: 100-continue",
                                       "Transfer-Encoding: chunked"};

START_TEST(a_body_may_be_as_large_as_the_limit_and_no_larger)
{
    Server server = server_start("--max-body-mib 1");
    Request request = {.path = "/solve", .body = padded_board(MIB), .headers = {framings[_i]}};
    ck_assert_holds(http_send(&server, request).body, EASY_ANSWER);
    request.body = padded_board(MIB + 1);
    const Response response = http_send(&server, request);
    ck_assert_int_eq(response.status, 413);
    ck_assert_holds(response.body, "body_too_large");
    server_stop(&server);
}
END_TEST

START_TEST(a_large_body_is_refused_before_it_is_sent_and_can_still_be_sent)
{
    Server server = server_start("");
    const int early = raw_connect(&server);
    raw_send(early, "POST /solve HTTP/1.1\r\nHost: test\r\nContent-Length: 99999999999\r\n\r\n");
    ck_assert_int_eq(raw_receive(early).status, 413);
    const int late = raw_post(&server, "/solve", padded_board(20 * MIB));
    ck_assert_int_eq(raw_receive(late).status, 413);
    close(early);
    close(late);
    server_stop(&server);
}
END_TEST

static const char *const drips[] = {
    "POST /",
    "POST /solve HTTP/1.1\r\nHost: ",
    "POST /solve HTTP/1.1\r\nHost: test\r\nContent-Length: 1000000\r\n\r\n",
    "POST /solve HTTP/1.1\r\nHost: test\r\nContent-Length: 1000000000\r\n\r\n",
};

START_TEST(a_request_that_drips_in_is_cut_off)
{
    Server server = server_start("--transfer-timeout-ms 100");
    const int socket = raw_connect(&server);
    raw_send(socket, drips[_i]);
    for (int sent = 0; raw_send(socket, "a"); sent++) {
        ck_assert_int_lt(sent, 2000);
        sleep_ms(10);
    }
    close(socket);
    server_stop(&server);
}
END_TEST

/* With the server paused, the last bytes and the close arrive as one event. */
START_TEST(a_client_that_leaves_in_the_middle_of_a_request_frees_its_connection)
{
    Server server = server_start("--transfer-timeout-ms 1000000");
    const int socket = raw_connect(&server);
    kill(server.pid, SIGSTOP);
    raw_send(socket, drips[_i]);
    close(socket);
    kill(server.pid, SIGCONT);
    await_metric(&server, "unpark_connections", 1);
    server_stop(&server);
}
END_TEST

START_TEST(a_query_with_thousands_of_parts_is_refused)
{
    Server server = server_start("");
    Buffer path = new_buffer();
    buffer_format(&path, "/solve?%s", repeated("a&", 5000));
    const int socket = raw_post(&server, string_of(&path), EASY_BOARD);
    ck_assert_int_eq(raw_receive(socket).status, 431);
    close(socket);
    await_metric(&server, "unpark_connections", 1);
    server_stop(&server);
}
END_TEST

/* It takes three timeouts in all. */
START_TEST(an_upload_that_is_slow_but_steady_is_answered)
{
    enum { STEPS = 30, STEP_BYTES = 32 << 10 };
    Server server = server_start("--transfer-timeout-ms 1000");
    const int socket = raw_connect(&server);
    raw_send(socket,
             say("POST /solve HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n" EASY_BOARD,
                 STEPS * STEP_BYTES + (int)strlen(EASY_BOARD))
                 .text);
    for (int step = 0; step < STEPS; step++) {
        ck_assert(raw_send(socket, repeated(" ", STEP_BYTES)));
        sleep_ms(100);
    }
    ck_assert_holds(raw_receive(socket).body, EASY_ANSWER);
    close(socket);
    server_stop(&server);
}
END_TEST

START_TEST(the_largest_batch_fits_the_smallest_advised_replica)
{
    Server server = server_start("--workers 4 --memory-mib 256");
    Buffer line = new_buffer();
    buffer_format(&line, "%s\n", padded_board(MIB - 1));
    const Request request = {
        .path = "/solve/batch", .body = repeated(string_of(&line), 32), .headers = {framings[_i]}};
    ck_assert_holds(http_send(&server, request).body, "{\"line\":32," EASY_ANSWER);
    server_stop(&server);
}
END_TEST

/* One is too large to hold, and the other to parse. */
START_TEST(a_body_that_could_never_fit_is_not_asked_for_again)
{
    Server server = server_start("--workers 1 --memory-mib 32");
    ck_assert_int_eq(http_post(&server, "/solve", padded_board(12 * MIB)).status, 413);
    Buffer body = new_buffer();
    buffer_format(&body, "{\"board\":[%s{}]}", repeated("{},", 300000));
    ck_assert_int_eq(http_post(&server, "/solve", string_of(&body)).status, 413);
    ck_assert_holds(http_post(&server, "/solve/batch", string_of(&body)).body, "body_too_large");
    server_stop(&server);
}
END_TEST

START_TEST(the_longest_answer_to_a_garage_can_be_posted_back)
{
    Server server = server_start("--memory-mib 1024");
    const char *garage = shifted_garage(100000);
    const char *answer = http_post(&server, "/garage?states=false", garage).body;
    const char *actions = strstr(answer, "\"actions\"");
    Buffer body = new_buffer();
    buffer_format(&body, "{%.*s,%s", (int)strcspn(actions, "]") + 1, actions, garage + 1);
    ck_assert_holds(http_post(&server, "/check?time_limit_ms=60000", string_of(&body)).body,
                    "\"solved\":true");
    server_stop(&server);
}
END_TEST

/* The server inherits the test's limits. */
START_TEST(the_deepest_body_is_safe_under_a_small_stack_limit)
{
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = 128 << 10;
    ck_assert_int_eq(setrlimit(RLIMIT_STACK, &stack), 0);
    Server server = server_start("");
    Buffer body = new_buffer();
    buffer_format(&body, "{\"board\":%s%s}", repeated("[", 2040), repeated("]", 2040));
    const int socket = raw_post(&server, "/solve", string_of(&body));
    ck_assert_int_eq(raw_receive(socket).status / 100, 4);
    close(socket);
    server_stop(&server);
}
END_TEST

START_TEST(the_limit_on_connections_follows_a_low_limit_on_files)
{
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){64, 64}), 0);
    Server server = server_start("--max-connections 1000");
    ck_assert_double_lt(metric(&server, "unpark_connections_limit"), 64);
    server_stop(&server);
}
END_TEST

START_TEST(an_idle_connection_is_closed)
{
    Server server = server_start("--idle-timeout-ms 50 --transfer-timeout-ms 1000000");
    const int socket = raw_post(&server, "/solve", EASY_BOARD);
    ck_assert_int_eq(raw_receive(socket).status, 200);
    raw_await_close(socket);
    server_stop(&server);
}
END_TEST

START_TEST(a_reply_that_is_not_read_is_dropped_with_its_memory)
{
    Server server = server_start("--transfer-timeout-ms 500");
    const int socket = raw_post(&server, "/garage", shifted_garage(1700));
    await_metric(&server, "unpark_requests_total{route=\"/garage\",outcome=\"timed_out\"}", 1);
    await_metric(&server, "unpark_memory_used_bytes", 0);
    close(socket);
    server_stop(&server);
}
END_TEST

START_TEST(a_search_may_outlast_the_timeouts)
{
    Server server = server_start("--transfer-timeout-ms 1000 --idle-timeout-ms 1000");
    ck_assert_holds(http_post(&server, "/garage", endless_garage(1200)).body, "limit_reached");
    server_stop(&server);
}
END_TEST

START_TEST(idle_connections_make_way_at_the_limit)
{
    Server server = server_start("--max-connections 2 --transfer-timeout-ms 1000000");
    const int idle[] = {raw_connect(&server), raw_connect(&server)};
    ck_assert_int_eq(http_get(&server, "/healthz").status, 200);
    raw_await_close(idle[1]);
    close(idle[0]);
    server_stop(&server);
}
END_TEST

START_TEST(a_time_limit_above_the_operators_is_refused)
{
    Server server = server_start("--max-time-limit-ms 50");
    ck_assert_int_eq(http_post(&server, "/garage", endless_garage(50)).status, 200);
    ck_assert_int_eq(http_post(&server, "/garage", endless_garage(51)).status, 422);
    server_stop(&server);
}
END_TEST

/* The stop makes the server notice the close in a turn after which it has nothing to wait for. */
START_TEST(a_server_that_was_full_accepts_again_once_it_is_empty)
{
    Server server = server_start("--max-connections 1");
    const int only = raw_connect(&server);
    sleep_ms(120);
    kill(server.pid, SIGSTOP);
    sleep_ms(20);
    close(only);
    sleep_ms(60);
    kill(server.pid, SIGCONT);
    sleep_ms(20);
    ck_assert_int_eq(http_get(&server, "/healthz").status, 200);
    server_stop(&server);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_server_that_was_full_accepts_again_once_it_is_empty);
    tcase_add_loop_test(tests, a_body_may_be_as_large_as_the_limit_and_no_larger, 0,
                        COUNT_OF(framings));
    tcase_add_test(tests, a_large_body_is_refused_before_it_is_sent_and_can_still_be_sent);
    tcase_add_loop_test(tests, a_request_that_drips_in_is_cut_off, 0, COUNT_OF(drips));
    tcase_add_loop_test(tests, a_client_that_leaves_in_the_middle_of_a_request_frees_its_connection,
                        0, COUNT_OF(drips));
    tcase_add_test(tests, a_query_with_thousands_of_parts_is_refused);
    tcase_add_test(tests, an_upload_that_is_slow_but_steady_is_answered);
    if (!IS_SANITIZED) /* there a growing block may be copied, and count twice */
        tcase_add_loop_test(tests, the_largest_batch_fits_the_smallest_advised_replica, 1,
                            COUNT_OF(framings));
    tcase_add_test(tests, a_body_that_could_never_fit_is_not_asked_for_again);
    tcase_add_test(tests, the_longest_answer_to_a_garage_can_be_posted_back);
    tcase_add_test(tests, the_deepest_body_is_safe_under_a_small_stack_limit);
    tcase_add_test(tests, the_limit_on_connections_follows_a_low_limit_on_files);
    tcase_add_test(tests, an_idle_connection_is_closed);
    tcase_add_test(tests, a_reply_that_is_not_read_is_dropped_with_its_memory);
    tcase_add_test(tests, a_search_may_outlast_the_timeouts);
    tcase_add_test(tests, idle_connections_make_way_at_the_limit);
    tcase_add_test(tests, a_time_limit_above_the_operators_is_refused);
}
