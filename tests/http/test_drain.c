#include "support/client.h"
#include "support/samples.h"
#include "support/suite.h"

#include <signal.h>
#include <unistd.h>

static void await_refusal(const Server *server)
{
    while (http_get(server, "/healthz").status != 0)
        sleep_ms(5);
}

START_TEST(during_the_delay_the_server_is_not_ready_but_serves)
{
    Server server = server_start("--drain-delay-ms 1000000");
    kill(server.pid, SIGTERM);
    await_metric(&server, "unpark_draining", 1);
    ck_assert_int_eq(http_get(&server, "/readyz").status, 503);
    ck_assert_int_eq(http_get(&server, "/healthz").status, 200);
    const Response response = http_post(&server, "/solve", EASY_BOARD);
    ck_assert_holds(response.body, EASY_ANSWER);
    ck_assert_str_eq(header_of(response, "Connection"), "close");
    server_stop(&server);
}
END_TEST

START_TEST(a_request_that_has_begun_is_answered_after_the_port_closes)
{
    Server server = server_start("--drain-grace-ms 1000000");
    const int socket = raw_connect(&server);
    raw_send(socket, "POST /solve HTTP/1.1\r\nHost: test\r\nContent-Length: 11\r\n\r\n");
    kill(server.pid, SIGINT);
    await_refusal(&server);
    raw_send(socket, EASY_BOARD);
    ck_assert_holds(raw_receive(socket).body, EASY_ANSWER);
    close(socket);
    server_await_exit(&server);
}
END_TEST

START_TEST(connections_in_the_backlog_are_answered)
{
    Server server = server_start("");
    int sockets[50];
    kill(server.pid, SIGSTOP);
    for (int i = 0; i < COUNT_OF(sockets); i++)
        sockets[i] = raw_post(&server, "/solve", EASY_BOARD);
    kill(server.pid, SIGTERM);
    kill(server.pid, SIGCONT);
    for (int i = 0; i < COUNT_OF(sockets); i++) {
        ck_assert_holds(raw_receive(sockets[i]).body, EASY_ANSWER);
        close(sockets[i]);
    }
    server_await_exit(&server);
}
END_TEST

START_TEST(searches_that_outlast_the_grace_get_limit_reached)
{
    Server server = server_start("--workers 1 --drain-grace-ms 50");
    Buffer lines = new_buffer();
    buffer_format(&lines, "%s\n%s\n", endless_garage(60000), endless_garage(60000));
    const int running = start_endless_search(&server);
    const int waiting = raw_post(&server, "/garage", endless_garage(60000));
    const int batch = raw_post(&server, "/garage/batch", string_of(&lines));
    await_metric(&server, "unpark_queue_depth{lane=\"heavy\"}", 2);
    kill(server.pid, SIGTERM);
    ck_assert_holds(raw_receive(running).body, "limit_reached");
    ck_assert_holds(raw_receive(waiting).body, "limit_reached");
    const char *chunks = raw_receive(batch).body;
    ck_assert_holds(chunks, "{\"line\":2,\"status\":\"limit_reached\"");
    ck_assert_holds(chunks, "\r\n0\r\n\r\n");
    server_await_exit(&server);
}
END_TEST

START_TEST(clients_that_stall_do_not_keep_the_server)
{
    Server server = server_start("--drain-grace-ms 0 --transfer-timeout-ms 1000000");
    raw_connect(&server);
    raw_send(raw_connect(&server), "POST /solve HTTP/1.1\r\nHost: t\r\nContent-Length: 9\r\n\r\n");
    raw_post(&server, "/garage/batch", shifted_garage(1700));
    server_stop(&server);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, during_the_delay_the_server_is_not_ready_but_serves);
    tcase_add_test(tests, a_request_that_has_begun_is_answered_after_the_port_closes);
    tcase_add_test(tests, connections_in_the_backlog_are_answered);
    tcase_add_test(tests, searches_that_outlast_the_grace_get_limit_reached);
    tcase_add_test(tests, clients_that_stall_do_not_keep_the_server);
}
