#include "support/client.h"
#include "support/samples.h"
#include "support/suite.h"

#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#define START "POST /solve HTTP/1.1\r\nHost: test\r\n"
#define SIZED "Content-Length: 11\r\n\r\n" EASY_BOARD
#define CHUNKED "Transfer-Encoding: chunked\r\n\r\n4\r\nAAB/\r\n7\r\n..B/...\r\n0\r\n\r\n"

static const char *const ambiguous[] = {
    START "Content-Length: 11\r\n" SIZED,
    START "Content-Length: 5\r\n" SIZED,
    START "Content-Length: 11\r\n" CHUNKED,
    START "Transfer-Encoding: chunked\r\n" SIZED,
    START "Transfer-Encoding: chunked\r\n" CHUNKED,
    START "Transfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n",
    START "Transfer-Encoding: identity\r\n\r\n",
    START "Content-Length : 11\r\n\r\n" EASY_BOARD,
    START "Content-Length: 1\r\n 1\r\n\r\n" EASY_BOARD,
    START "Content-Length: +11\r\n\r\n" EASY_BOARD,
    START "Host: other\r\n" SIZED,
    ("POST /solve HTTP/1.0\r\n" CHUNKED),
    ("POST /solve HTTP/1.1\r\n" SIZED),
    ("POST http://test%2Fsolve HTTP/1.1\r\nHost: test\r\n" SIZED),
    ("POST /solve%00% HTTP/1.1\r\nHost: test\r\n" SIZED),
};

START_TEST(an_ambiguous_request_is_refused_and_nothing_after_it_is_served)
{
    Server server = server_start("");
    const int socket = raw_connect(&server);
    raw_send(socket, ambiguous[_i]);
    raw_send(socket, START SIZED);
    const Response response = raw_receive(socket);
    /* libmicrohttpd 1.0 itself refuses an encoding that it does not know. */
    ck_assert_msg(response.status == 400 || response.status == 501, "%s", response.headers);
    ck_assert_str_eq(header_of(response, "Connection"), "close");
    raw_await_close(socket);
    ck_assert(!metric(&server, "unpark_requests_total{route=\"/solve\",outcome=\"solved\"}"));
    server_stop(&server);
}
END_TEST

/* libmicrohttpd 1.0 unfolds it, as the standard allows. */
START_TEST(a_folded_length_is_never_taken_for_none)
{
    Server server = server_start("");
    const int socket = raw_connect(&server);
    raw_send(socket, START "X-Empty:\r\n" SIZED START "Content-Length:\r\n 11\r\n\r\n" EASY_BOARD);
    ck_assert_holds(raw_receive(socket).body, EASY_ANSWER);
    const Response response = raw_receive(socket);
    ck_assert_holds(response.body, response.status == 400 ? "folded" : EASY_ANSWER);
    close(socket);
    server_stop(&server);
}
END_TEST

START_TEST(pipelined_requests_are_answered_in_order)
{
    Server server = server_start("");
    const int socket = raw_connect(&server);
    raw_send(socket, START CHUNKED "POST /nowhere HTTP/1.1\r\nHost: test\r\n" SIZED START SIZED);
    ck_assert_holds(raw_receive(socket).body, EASY_ANSWER);
    ck_assert_int_eq(raw_receive(socket).status, 404);
    ck_assert_holds(raw_receive(socket).body, EASY_ANSWER);
    close(socket);
    server_stop(&server);
}
END_TEST

START_TEST(a_target_may_be_a_whole_url)
{
    Server server = server_start("");
    const int socket = raw_post(&server, "HTTP://test:80/solve?states=false", EASY_BOARD);
    ck_assert_holds(raw_receive(socket).body, EASY_ANSWER);
    close(socket);
    server_stop(&server);
}
END_TEST

/* Sizes on both sides of the one at which the headers fill the connection's buffer. */
START_TEST(large_headers_get_an_answer_or_a_refusal)
{
    static const struct {
        const char *name;
        int fills_at;
    } kinds[] = {{"Cookie", 16100}, {"Cookie", 32200}, {"X-Other", 32200}};
    Server server = server_start("");
    for (int less = 3000; less > -500; less -= 50) {
        Buffer request = new_buffer();
        buffer_format(&request, START "%s: a=%s\r\n" SIZED, kinds[_i].name,
                      repeated("x", (size_t)(kinds[_i].fills_at - less)));
        const int socket = raw_connect(&server);
        raw_send(socket, string_of(&request));
        const int status = raw_receive(socket).status;
        ck_assert_msg(status == 200 || (status == 431 && (less < 2500 || _i == 1)), "%d at %d",
                      status, less);
        close(socket);
    }
    server_stop(&server);
}
END_TEST

static const char *const versions[] = {"1.1", "1.0"};

static int post_and_half_close(const Server *server, const char *path, int version,
                               const char *body)
{
    Buffer request = new_buffer();
    buffer_format(&request, "POST %s HTTP/%s\r\nHost: test\r\nContent-Length: %zu\r\n\r\n%s", path,
                  versions[version], strlen(body), body);
    const int socket = raw_connect(server);
    /* As behind a firewall that turns urgent data into ordinary data. */
    setsockopt(socket, SOL_SOCKET, SO_OOBINLINE, &(int){1}, sizeof(int));
    raw_send(socket, string_of(&request));
    shutdown(socket, SHUT_WR);
    return socket;
}

START_TEST(a_client_that_closes_its_sending_half_gets_its_answer)
{
    static const char *const paths[] = {"/analyze", "/analyze/batch"};
    Server server = server_start("");
    const int socket = post_and_half_close(&server, paths[_i / 2], _i % 2, SPRAWLING_REQUEST);
    const Response response = raw_receive(socket);
    ck_assert_ptr_eq(strstr(response.headers, "HTTP/1.1 200 OK\r\n"), response.headers);
    ck_assert_holds(response.body, "\"status\":\"solved\"");
    close(socket);
    server_stop(&server);
}
END_TEST

START_TEST(a_client_that_expects_to_be_asked_for_its_body_is_asked)
{
    Server server = server_start("");
    const Response response = http_send(
        &server,
        (Request){.path = "/solve", .body = EASY_BOARD, .headers = {"Expect: 100-continue"}});
    ck_assert_holds(response.headers, "HTTP/1.1 100 Continue");
    ck_assert_holds(response.body, EASY_ANSWER);
    server_stop(&server);
}
END_TEST

/* libmicrohttpd's own epoll loop stalls on exactly this many. */
START_TEST(requests_that_are_ready_all_at_once_are_served)
{
    enum { COUNT = 128 };
    Server server = server_start("");
    int sockets[COUNT];
    for (int i = 0; i < COUNT; i++) {
        sockets[i] = raw_post(&server, "/solve", EASY_BOARD);
        raw_receive(sockets[i]);
    }
    kill(server.pid, SIGSTOP);
    for (int i = 0; i < COUNT; i++)
        raw_send(sockets[i], START SIZED);
    kill(server.pid, SIGCONT);
    for (int i = 0; i < COUNT; i++) {
        ck_assert_holds(raw_receive(sockets[i]).body, EASY_ANSWER);
        close(sockets[i]);
    }
    server_stop(&server);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_ambiguous_request_is_refused_and_nothing_after_it_is_served, 0,
                        COUNT_OF(ambiguous));
    tcase_add_test(tests, a_folded_length_is_never_taken_for_none);
    tcase_add_test(tests, pipelined_requests_are_answered_in_order);
    tcase_add_test(tests, a_target_may_be_a_whole_url);
    tcase_add_loop_test(tests, large_headers_get_an_answer_or_a_refusal, 0, 3);
    tcase_add_loop_test(tests, a_client_that_closes_its_sending_half_gets_its_answer, 0, 4);
    tcase_add_test(tests, a_client_that_expects_to_be_asked_for_its_body_is_asked);
    tcase_add_test(tests, requests_that_are_ready_all_at_once_are_served);
}
