#include "support/client.h"
#include "support/samples.h"
#include "support/suite.h"

#include <unistd.h>

START_TEST(a_full_heavy_lane_refuses_hard_requests_and_serves_the_rest)
{
    Server server = server_start("--workers 1 --heavy-queue 0");
    const int hard = start_endless_search(&server);
    const Response refused = http_post(&server, "/garage", endless_garage(60000));
    ck_assert_int_eq(refused.status, 503);
    ck_assert_holds(refused.body, "overloaded");
    ck_assert_str_eq(header_of(refused, "Retry-After"), "1");
    ck_assert_holds(http_post(&server, "/solve", EASY_BOARD).body, EASY_ANSWER);
    ck_assert_holds(http_post(&server, "/solve/batch", EASY_BOARD).body, EASY_ANSWER);
    ck_assert_holds(http_post(&server, "/garage?states=false", shifted_garage(5000)).body,
                    "\"moves\":4999");
    ck_assert_int_eq(http_get(&server, "/healthz").status, 200);
    close(hard);
    server_stop(&server);
}
END_TEST

START_TEST(large_and_short_lived_requests_do_not_wait_for_the_heavy_lane)
{
    Server server = server_start("--workers 1");
    const int hard = start_endless_search(&server);
    ck_assert_holds(http_post(&server, "/garage?states=false", shifted_garage(5000)).body,
                    "\"moves\":4999");
    ck_assert_holds(http_post(&server, "/garage", endless_garage(300)).body, "\"limit\":\"time\"");
    ck_assert_double_eq(metric(&server, HEAVY_SEARCHES), 1);
    close(hard);
    server_stop(&server);
}
END_TEST

START_TEST(a_client_that_leaves_stops_its_search)
{
    Server server = server_start("--workers 1 --max-time-limit-ms 1000000");
    const int running = raw_post(&server, "/garage", endless_garage(1000000));
    await_metric(&server, HEAVY_SEARCHES, 1);
    const int waiting = raw_post(&server, "/garage", endless_garage(1000000));
    await_metric(&server, "unpark_queue_depth{lane=\"heavy\"}", 1);
    const char *gone = "unpark_requests_total{route=\"/garage\",outcome=\"disconnected\"}";
    close(waiting);
    await_metric(&server, gone, 1);
    ck_assert_double_eq(metric(&server, HEAVY_SEARCHES), 1);
    close(running);
    await_metric(&server, gone, 2);
    ck_assert_double_eq(metric(&server, "unpark_memory_used_bytes"), 0);
    server_stop(&server);
}
END_TEST

START_TEST(a_search_ends_at_the_memory_budget)
{
    Server server = server_start("--workers 1 --memory-mib 32");
    ck_assert_holds(http_post(&server, "/analyze?time_limit_ms=60000", ROOMY_BOARD).body,
                    "\"limit\":\"memory\"");
    server_stop(&server);
}
END_TEST

START_TEST(a_search_that_takes_all_the_memory_spoils_no_other)
{
    Server server = server_start("--workers 2 --memory-mib 96");
    const int greedy = raw_post(&server, "/analyze/batch", repeated(ROOMY_BOARD "\n", 10000));
    for (int i = 0; i < 10; i++)
        ck_assert_holds(http_post(&server, "/analyze", SPRAWLING_REQUEST).body, "\"solved\"");
    close(greedy);
    server_stop(&server);
}
END_TEST

/* Sends all of a body of 1.2 MB but the last. */
static int begin_upload(const Server *server)
{
    const int socket = raw_connect(server);
    raw_send(socket, "POST /solve HTTP/1.1\r\nHost: test\r\nContent-Length: 1200000\r\n\r\n ");
    raw_send(socket, repeated(repeated(" ", 599999), 2));
    return socket;
}

START_TEST(bodies_in_flight_cannot_take_the_memory_of_small_requests)
{
    enum { UPLOADS = 24 };
    Server server = server_start("--workers 1 --memory-mib 64");
    int sockets[UPLOADS];
    for (int i = 0; i < UPLOADS; i++)
        sockets[i] = begin_upload(&server);
    ck_assert_holds(http_post(&server, "/solve", EASY_BOARD).body, EASY_ANSWER);
    int refused = 0;
    for (int i = UPLOADS - 1; i >= 0; i--) {
        raw_send(sockets[i], " ");
        refused += raw_receive(sockets[i]).status == 503;
        close(sockets[i]);
    }
    ck_assert_int_gt(refused, 0);
    await_metric(&server, "unpark_memory_used_bytes", 0);
    server_stop(&server);
}
END_TEST

/* Or a search could take the whole budget on top of it. */
START_TEST(memory_freed_under_live_blocks_goes_back_while_busy)
{
    enum { UPLOADS = 50, MOST_RESIDENT = 50000000 };
    Server server = server_start("--workers 1 --memory-mib 128 --transfer-timeout-ms 1000000");
    int sockets[UPLOADS];
    for (int i = 0; i < UPLOADS; i++) {
        sockets[i] = begin_upload(&server);
        raw_receive(raw_post(&server, "/solve", EASY_BOARD)); /* a connection that stays */
    }
    for (int i = 1; i < UPLOADS; i++)
        close(sockets[i]);
    for (int look = 0; metric(&server, "process_resident_memory_bytes") > MOST_RESIDENT; look++) {
        ck_assert_int_lt(look, 2000);
        sleep_ms(10);
    }
    close(sockets[0]);
    server_stop(&server);
}
END_TEST

/* The loop goes to a worker at each lone request, and back at each overlap or heavy request. */
START_TEST(every_request_is_answered_while_the_loop_changes_hands)
{
    Server server = server_start(_i ? "--workers 1" : "--workers 3");
    Random random = {(uint64_t)_i};
    const int first = raw_connect(&server), second = raw_connect(&server);
    for (int round = 0; round < 1000; round++) {
        const bool is_heavy = random_below(&random, 100) == 0;
        raw_send_post(first, is_heavy ? "/garage" : "/solve",
                      is_heavy ? endless_garage(5) : EASY_BOARD);
        const int company = random_below(&random, 8);
        if (company == 0) {
            close(raw_post(&server, "/solve", EASY_BOARD));
        } else if (company <= 2) {
            raw_send_post(second, "/solve", EASY_BOARD);
            ck_assert_holds(raw_receive(second).body, EASY_ANSWER);
        }
        ck_assert_holds(raw_receive(first).body, is_heavy ? "limit_reached" : EASY_ANSWER);
    }
    await_metric(&server, "unpark_memory_used_bytes", 0);
    close(first);
    close(second);
    server_stop(&server);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_request_is_answered_while_the_loop_changes_hands, 0, 2);
    tcase_add_test(tests, a_full_heavy_lane_refuses_hard_requests_and_serves_the_rest);
    tcase_add_test(tests, large_and_short_lived_requests_do_not_wait_for_the_heavy_lane);
    tcase_add_test(tests, a_client_that_leaves_stops_its_search);
    tcase_add_test(tests, a_search_ends_at_the_memory_budget);
    tcase_add_test(tests, a_search_that_takes_all_the_memory_spoils_no_other);
    tcase_add_test(tests, bodies_in_flight_cannot_take_the_memory_of_small_requests);
    if (!IS_SANITIZED)
        tcase_add_test(tests, memory_freed_under_live_blocks_goes_back_while_busy);
}
