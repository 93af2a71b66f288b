/* Fails each allocation of a request in turn, and plants a bug in a solver, in the real server. */
#include "failing.h"
#include "support/client.h"
#include "support/samples.h"
#include "support/suite.h"

#include <limits.h>
#include <sys/mman.h>
#include <unistd.h>

#define BOARD "..B.../..B.C./AAB.C./....../DD..../......"

static Request request_number(int number)
{
    const Request requests[] = {
        {.path = "/solve?target=A&states=true", .body = BOARD},
        {.path = "/solve", .body = "{\"board\":\"" BOARD "\",\"metric\":\"steps\",\"id\":7}"},
        {.path = "/solve", .body = BOARD, .headers = {"Accept: text/plain"}},
        {.path = "/solve", .body = BOARD, .headers = {"Transfer-Encoding: chunked"}},
        {.path = "/solve", .body = "{\"bord\":1}"},
        {.path = "/garage", .body = "{\"initial\":[1,2,0],\"final\":[0,1,2],\"method\":\"bfs\"}"},
        {.path = "/garage", .body = shifted_garage(800)},
        {.path = "/check", .body = "{\"board\":\"" EASY_BOARD "\",\"actions\":\"B+1 A+1\"}"},
        {.path = "/hint", .body = BOARD},
        {.path = "/analyze", .body = BOARD},
        {.path = "/generate", .body = "{\"moves\":1,\"seed\":1,\"rows\":4,\"cols\":4}"},
        {.path = "/solve/batch", .body = BOARD "\nnot a board!\n\n" EASY_BOARD "\n" BOARD},
        {.path = "/generate/pack?moves=2&seed=1&rows=4&cols=4&count=2", .body = ""},
        {.path = "/nowhere"},
        {.path = "/"},
    };
    return requests[number];
}

enum { REQUEST_COUNT = 15 };

static Failures *share_failures(void)
{
    ck_assert_int_eq(dup2(memfd_create("failures", 0), FAILURES_FD), FAILURES_FD);
    ck_assert_int_eq(ftruncate(FAILURES_FD, sizeof(Failures)), 0);
    Failures *failures =
        mmap(NULL, sizeof(Failures), PROT_READ | PROT_WRITE, MAP_SHARED, FAILURES_FD, 0);
    failures->to_grant = INT_MAX;
    return failures;
}

static bool admits_lack_of_memory(Response response)
{
    if (response.status == 503)
        return *header_of(response, "Retry-After") && strstr(response.body, "overloaded");
    return response.status == 200 &&
           (strstr(response.body, "memory") || strstr(response.body, "overloaded") ||
            strstr(response.body, "\"optimal_moves\":null"));
}

static void check_reply(Response got, Response wanted, int granted)
{
    const bool is_right = got.status == wanted.status && !strcmp(got.body, wanted.body);
    /* The first allocation is the connection's. A batch that has begun can only break off. */
    const bool may_break_off = granted == 0 || strstr(wanted.headers, "application/x-ndjson");
    ck_assert_msg(is_right || admits_lack_of_memory(got) || (got.status == 0 && may_break_off),
                  "after %d allocations: %d %.300s", granted, got.status, got.body);
}

START_TEST(a_request_ends_cleanly_whichever_allocation_fails)
{
    Failures *failures = share_failures();
    Server server = server_start("--workers 1");
    const Request request = request_number(_i / 2);
    const int refusals = _i % 2 ? INT_MAX : 1;
    const Response wanted = http_send(&server, request);
    ck_assert_int_ne(wanted.status, 0);
    int granted = 0;
    do {
        failures->refused = 0;
        failures->to_refuse = refusals;
        failures->to_grant = granted;
        const Response got = http_send(&server, request);
        failures->to_grant = INT_MAX;
        check_reply(got, wanted, granted++);
        await_metric(&server, "unpark_memory_used_bytes", 0);
    } while (failures->refused > 0);
    ck_assert_int_gt(granted, 5);
    server_stop(&server);
}
END_TEST

static void expect_logged_fault(const Server *server, Response response)
{
    char line[1024];
    ck_assert_ptr_nonnull(fgets(line, sizeof line, server->output));
    ck_assert_holds(line, "\"solver_fault\":\"");
    ck_assert_holds(line, header_of(response, "X-Request-Id"));
}

/* Faults are logged even with the log of requests off. */
START_TEST(a_wrong_answer_is_never_sent_but_is_logged_and_counted)
{
    share_failures()->spoilt_length = 2;
    Server server = server_start("--log off");
    const Response single = http_post(&server, "/solve", EASY_BOARD);
    ck_assert_int_eq(single.status, 500);
    ck_assert_holds(single.body, "\"code\":\"solver_fault\"");
    expect_logged_fault(&server, single);
    await_metric(&server, "unpark_requests_total{route=\"/solve\",outcome=\"fault\"}", 1);

    const Response batch = http_post(&server, "/solve/batch", EASY_BOARD "\nAA./.../...");
    ck_assert_holds(batch.body, "{\"line\":1,\"status\":\"error\",\"error\":{\"status\":500");
    ck_assert_holds(batch.body, "{\"line\":2,\"status\":\"solved\"");
    expect_logged_fault(&server, batch);
    ck_assert_double_eq(metric(&server, "unpark_solver_faults_total"), 2);
    server_stop(&server);
}
END_TEST

/* After a first request, it is the worker that reads the next, and then hangs. */
START_TEST(a_solver_that_hangs_holds_up_nobody_else)
{
    Failures *failures = share_failures();
    Server server = server_start("--workers 2");
    const int socket = raw_connect(&server);
    for (int answered_before = 0; answered_before < 4; answered_before++) {
        for (int i = 0; i < answered_before; i++) {
            raw_send_post(socket, "/solve", EASY_BOARD);
            ck_assert_holds(raw_receive(socket).body, EASY_ANSWER);
        }
        failures->must_hang = true;
        raw_send_post(socket, "/solve", EASY_BOARD);
        while (!failures->is_hanging)
            sleep_ms(1);
        ck_assert_int_eq(http_get(&server, "/healthz").status, 200);
        ck_assert_holds(http_post(&server, "/solve", EASY_BOARD).body, EASY_ANSWER);
        failures->is_hanging = false;
        ck_assert_holds(raw_receive(socket).body, EASY_ANSWER);
    }
    close(socket);
    server_stop(&server);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_solver_that_hangs_holds_up_nobody_else);
    tcase_add_test(tests, a_wrong_answer_is_never_sent_but_is_logged_and_counted);
    tcase_add_loop_test(tests, a_request_ends_cleanly_whichever_allocation_fails, 0,
                        2 * REQUEST_COUNT);
}
