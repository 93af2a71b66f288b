#include "api/sentence.h"
#include "support/client.h"
#include "support/samples.h"
#include "support/suite.h"

#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

/* Asserts how the next reply begins, and steps over it. */
static void expect_line(const char **replies, int line, const char *start)
{
    char wanted[128];
    snprintf(wanted, sizeof wanted, "{\"line\":%d,%s", line, start);
    ck_assert_msg(!strncmp(*replies, wanted, strlen(wanted)), "wanted %s at %.200s", wanted,
                  *replies);
    *replies = strchr(*replies, '\n') + 1;
}

static const char *garage_lines(int endless_time_limit_ms)
{
    Buffer body = new_buffer();
    buffer_format(&body, "%s\n%s\n%s\n", shifted_garage(3), endless_garage(endless_time_limit_ms),
                  shifted_garage(4));
    return string_of(&body);
}

START_TEST(a_file_from_windows_gets_the_naive_answers_in_order)
{
    Sample samples[200];
    Random random = {1};
    Buffer body = new_buffer();
    buffer_add(&body, "\xEF\xBB\xBF");
    for (int i = 0; i < COUNT_OF(samples); i++) {
        samples[i] = random_sample(&random);
        buffer_format(&body, i % 2 ? "{\"board\":\"%s\"}\r\n\r\n" : "%s\r\n{oops\r\n",
                      samples[i].board);
    }
    Server server = server_start("--workers 3");
    const char *replies = http_post(&server, "/solve/batch?states=false", string_of(&body)).body;
    ck_assert_ptr_null(strstr(replies, "\"states\""));
    for (int i = 0; i < COUNT_OF(samples); i++) {
        expect_line(&replies, 2 * i + 1, samples[i].answer);
        if (i % 2 == 0)
            expect_line(&replies, 2 * i + 2, "\"status\":\"error\",\"error\":{\"status\":400");
    }
    ck_assert_str_eq(replies, "");
    server_stop(&server);
}
END_TEST

START_TEST(a_batch_may_have_as_many_lines_as_the_limit_and_no_more)
{
    Server server = server_start("--max-batch-lines 5000");
    const char *lines = repeated(EASY_BOARD "\n", 5001);
    ck_assert_int_eq(http_post(&server, "/solve/batch", lines).status, 413);
    const Response response =
        http_post(&server, "/solve/batch?states=false", strchr(lines, '\n') + 1);
    ck_assert_int_eq(response.status, 200);
    ck_assert_holds(response.body, "{\"line\":5000," EASY_ANSWER);
    await_metric(&server, "unpark_batch_lines_total", 5000);
    server_stop(&server);
}
END_TEST

static const struct {
    const char *flags;
    int time_limit_ms;
} time_limits[] = {
    {"--workers 1 --heavy-queue 0", 200},
    {"--max-time-limit-ms 1000000 --max-batch-time-ms 200", 1000000},
};

START_TEST(a_line_that_runs_out_of_time_still_gets_its_reply)
{
    Server server = server_start(time_limits[_i].flags);
    const char *replies = http_post(&server, "/garage/batch",
                                    repeated(garage_lines(time_limits[_i].time_limit_ms), 3))
                              .body;
    for (int line = 1; line <= 9; line++)
        expect_line(&replies, line, line % 3 == 2 ? "\"status\":\"limit_reached\"" : "\"status\":");
    ck_assert_str_eq(replies, "");
    server_stop(&server);
}
END_TEST

/* Leaves nothing unread, so that closing the socket sends no reset. */
static void read_first_line(int socket)
{
    char received[4096] = "";
    while (!strstr(received, "}\n"))
        ck_assert_int_gt(recv(socket, strchr(received, '\0'), 1, 0), 0);
    ck_assert_holds(received, "{\"line\":1,");
}

static int post_over_http_1_0(const Server *server, const char *path, const char *body)
{
    const int socket = raw_connect(server);
    raw_send(socket,
             say("POST %s HTTP/1.0\r\nContent-Length: %zu\r\n\r\n", path, strlen(body)).text);
    raw_send(socket, body);
    return socket;
}

START_TEST(replies_arrive_before_the_end_and_leaving_stops_the_rest)
{
    Server server = server_start("--max-time-limit-ms 1000000 --transfer-timeout-ms 1000000");
    const int older = raw_connect(&server);
    const int socket = post_over_http_1_0(&server, "/garage/batch", garage_lines(1000000));
    read_first_line(socket);
    await_metric(&server, HEAVY_SEARCHES, 1);
    close(socket);
    await_metric(&server, "unpark_requests_total{route=\"/garage/batch\",outcome=\"disconnected\"}",
                 1);
    await_metric(&server, "unpark_memory_used_bytes", 0);
    await_metric(&server, "unpark_connections", 2);
    close(older);
    server_stop(&server);
}
END_TEST

START_TEST(a_client_that_closes_its_sending_half_gets_its_easy_lines)
{
    Server server = server_start("");
    const int socket = post_over_http_1_0(&server, "/solve/batch", repeated(EASY_BOARD "\n", 3000));
    shutdown(socket, SHUT_WR);
    const char *replies = raw_receive(socket).body;
    for (int line = 1; line <= 3000; line++)
        expect_line(&replies, line, EASY_ANSWER);
    close(socket);
    server_stop(&server);
}
END_TEST

START_TEST(a_client_that_closes_its_sending_half_between_lines_gets_the_rest)
{
    Server server = server_start("--max-time-limit-ms 1000000 --drain-grace-ms 0");
    const int socket = post_over_http_1_0(&server, "/garage/batch", garage_lines(1000000));
    read_first_line(socket);
    shutdown(socket, SHUT_WR);
    static char rest[1 << 20];
    ck_assert_int_eq(recv(socket, rest, sizeof rest, 0), 1); /* the probe */
    kill(server.pid, SIGTERM);
    ck_assert_int_gt(recv(socket, rest + 1, sizeof rest - 2, MSG_WAITALL), 0);
    const char *replies = rest;
    expect_line(&replies, 2, "\"status\":\"limit_reached\"");
    expect_line(&replies, 3, "\"status\":");
    ck_assert_str_eq(replies, "");
    close(socket);
    server_await_exit(&server);
}
END_TEST

/* As nginx sends by default. */
START_TEST(a_batch_over_http_1_0_ends_with_its_connection)
{
    Server server = server_start("--transfer-timeout-ms 1000000");
    const int older = raw_connect(&server);
    const int socket = post_over_http_1_0(&server, "/solve/batch", EASY_BOARD);
    const char *replies = raw_receive(socket).body;
    expect_line(&replies, 1, EASY_ANSWER);
    ck_assert_str_eq(replies, "");
    close(socket);
    await_metric(&server, "unpark_connections", 2);
    close(older);
    server_stop(&server);
}
END_TEST

START_TEST(a_reader_that_stalls_is_cut_off)
{
    Server server = server_start("--transfer-timeout-ms 200");
    Buffer line = new_buffer();
    buffer_format(&line, "%s\n", shifted_garage(300));
    const int socket = raw_post(&server, "/garage/batch", repeated(string_of(&line), 300));
    await_metric(&server, "unpark_requests_total{route=\"/garage/batch\",outcome=\"timed_out\"}",
                 1);
    ck_assert_double_lt(metric(&server, "unpark_batch_lines_total"), 300);
    await_metric(&server, "unpark_memory_used_bytes", 0);
    close(socket);
    server_stop(&server);
}
END_TEST

/* Its kernel takes in so much at once that the server sees nothing move for several timeouts. */
START_TEST(a_reader_that_is_slow_but_steady_gets_every_line)
{
    Server server = server_start("--transfer-timeout-ms 500");
    const int socket =
        post_over_http_1_0(&server, "/solve/batch", repeated(EASY_BOARD "\n", 10000));
    char bytes[2000];
    for (int step = 0; step < 15; step++) {
        ck_assert_int_gt(recv(socket, bytes, sizeof bytes, 0), 0);
        sleep_ms(100);
    }
    ck_assert(raw_await_close(socket));
    await_metric(&server, "unpark_batch_lines_total", 10000);
    server_stop(&server);
}
END_TEST

static const int deaths[] = {SIGKILL, SIGTERM};

/* Over HTTP/1.0 a clean end would pass for the end of the reply. */
START_TEST(a_batch_that_is_cut_short_ends_in_a_reset)
{
    Server server = server_start("--drain-grace-ms 0");
    const int socket =
        post_over_http_1_0(&server, "/solve/batch", repeated(EASY_BOARD "\n", 100000));
    ck_assert_int_eq(recv(socket, &(char){0}, 1, 0), 1);
    kill(server.pid, deaths[_i]);
    ck_assert_int_eq(server_exit_status(&server), deaths[_i] == SIGKILL ? -SIGKILL : 0);
    ck_assert(!raw_await_close(socket));
}
END_TEST

START_TEST(a_batch_advances_and_keeps_its_limits_beside_endless_searches)
{
    Server server = server_start("--workers 1 --max-time-limit-ms 1000000");
    const int hard[] = {raw_post(&server, "/garage", endless_garage(1000000)),
                        raw_post(&server, "/garage", endless_garage(1000000))};
    await_metric(&server, "unpark_queue_depth{lane=\"heavy\"}", 1);
    ck_assert_holds(http_post(&server, "/analyze/batch", SPRAWLING_REQUEST).body, "\"solved\"");
    ck_assert_holds(http_post(&server, "/garage/batch", garage_lines(50)).body,
                    "{\"line\":2,\"status\":\"limit_reached\"");
    for (int i = 0; i < COUNT_OF(hard); i++)
        close(hard[i]);
    server_stop(&server);
}
END_TEST

START_TEST(a_pack_is_the_same_on_any_number_of_workers)
{
    const int count = IS_SANITIZED ? 30 : 150;
    const Sentence order =
        say("{\"moves\":[3,5],\"count\":%d,\"seed\":1,\"time_limit_ms\":60000}", count);
    Server one = server_start("--workers 1");
    Server many = server_start("--workers 5");
    const Response pack = http_post(&one, "/generate/pack", order.text);
    ck_assert_str_eq(header_of(pack, "Content-Type"), "application/x-ndjson");
    const char *replies = pack.body;
    for (int line = 1; line <= count; line++)
        expect_line(&replies, line, "\"status\":\"solved\"");
    ck_assert_str_eq(replies, "");
    ck_assert(!strcmp(http_post(&many, "/generate/pack", order.text).body, pack.body));
    server_stop(&one);
    server_stop(&many);
}
END_TEST

START_TEST(a_pack_that_cannot_be_filled_ends_at_its_first_limit)
{
    Server server = server_start("--workers 3");
    const char *replies =
        http_post(&server, "/generate/pack?moves=99&count=5000&time_limit_ms=20", "").body;
    expect_line(&replies, 1, "\"status\":\"limit_reached\"");
    ck_assert_str_eq(replies, "");
    await_metric(&server, "unpark_memory_used_bytes", 0);
    server_stop(&server);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_file_from_windows_gets_the_naive_answers_in_order);
    tcase_add_test(tests, a_batch_may_have_as_many_lines_as_the_limit_and_no_more);
    tcase_add_loop_test(tests, a_line_that_runs_out_of_time_still_gets_its_reply, 0,
                        COUNT_OF(time_limits));
    tcase_add_test(tests, replies_arrive_before_the_end_and_leaving_stops_the_rest);
    tcase_add_test(tests, a_client_that_closes_its_sending_half_gets_its_easy_lines);
    tcase_add_test(tests, a_client_that_closes_its_sending_half_between_lines_gets_the_rest);
    tcase_add_test(tests, a_batch_over_http_1_0_ends_with_its_connection);
    tcase_add_test(tests, a_reader_that_stalls_is_cut_off);
    tcase_add_test(tests, a_reader_that_is_slow_but_steady_gets_every_line);
    tcase_add_loop_test(tests, a_batch_that_is_cut_short_ends_in_a_reset, 0, COUNT_OF(deaths));
    tcase_add_test(tests, a_batch_advances_and_keeps_its_limits_beside_endless_searches);
    tcase_add_test(tests, a_pack_is_the_same_on_any_number_of_workers);
    tcase_add_test(tests, a_pack_that_cannot_be_filled_ends_at_its_first_limit);
}
