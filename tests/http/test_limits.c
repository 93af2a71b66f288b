#include "support/client.h"
#include "support/samples.h"
#include "support/suite.h"

#include <signal.h>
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

/* libmicrohttpd 0.9 neither answers it nor lets go. */
START_TEST(a_query_with_thousands_of_parts_is_cut_off)
{
    Server server = server_start("--transfer-timeout-ms 100");
    Buffer path = new_buffer();
    buffer_format(&path, "/solve?%s", repeated("a&", 5000));
    raw_await_close(raw_post(&server, string_of(&path), EASY_BOARD));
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
    Server server = server_start("--transfer-timeout-ms 1000");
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

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_body_may_be_as_large_as_the_limit_and_no_larger, 0,
                        COUNT_OF(framings));
    tcase_add_test(tests, a_large_body_is_refused_before_it_is_sent_and_can_still_be_sent);
    tcase_add_loop_test(tests, a_request_that_drips_in_is_cut_off, 0, COUNT_OF(drips));
    tcase_add_loop_test(tests, a_client_that_leaves_in_the_middle_of_a_request_frees_its_connection,
                        0, COUNT_OF(drips));
    tcase_add_test(tests, a_query_with_thousands_of_parts_is_cut_off);
    tcase_add_test(tests, an_idle_connection_is_closed);
    tcase_add_test(tests, a_reply_that_is_not_read_is_dropped_with_its_memory);
    tcase_add_test(tests, a_search_may_outlast_the_timeouts);
    tcase_add_test(tests, idle_connections_make_way_at_the_limit);
    tcase_add_test(tests, a_time_limit_above_the_operators_is_refused);
}
