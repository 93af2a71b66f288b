#include "support/client.h"
#include "support/samples.h"
#include "support/suite.h"

#include <jansson.h>
#include <unistd.h>

/* jansson takes only valid JSON in valid UTF-8. */
static json_t *next_log_line(const Server *server)
{
    char line[2048];
    ck_assert_ptr_nonnull(fgets(line, sizeof line, server->output));
    json_t *json = json_loads(line, JSON_REJECT_DUPLICATES, NULL);
    ck_assert_msg(json, "not JSON: %s", line);
    return json;
}

static const char *string_in(json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static double number_in(json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

START_TEST(a_request_is_logged_under_the_id_in_its_reply)
{
    Server server = server_start("--log on");
    const Response response = http_post(&server, "/solve?states=false", EASY_BOARD);
    json_t *line = next_log_line(&server);
    ck_assert_str_eq(string_in(line, "request_id"), header_of(response, "X-Request-Id"));
    ck_assert_str_eq(string_in(line, "client"), "127.0.0.1");
    ck_assert_str_eq(string_in(line, "method"), "POST");
    ck_assert_str_eq(string_in(line, "path"), "/solve");
    ck_assert_str_eq(string_in(line, "outcome"), "solved");
    ck_assert_uint_eq(strlen(string_in(line, "time")), strlen("2000-01-01T00:00:00.000Z"));
    ck_assert_double_eq(number_in(line, "status"), 200);
    ck_assert_double_eq(number_in(line, "bytes_in"), strlen(EASY_BOARD));
    ck_assert_double_eq(number_in(line, "bytes_out"), strlen(response.body));
    ck_assert_double_gt(number_in(line, "duration_ms"), number_in(line, "solve_ms"));
    json_decref(line);
    server_stop(&server);
}
END_TEST

START_TEST(a_clients_text_stays_text)
{
    Server server = server_start("--log on");
    const Response response = http_send(
        &server, (Request){.path = "/%22%1B%FF%5C%0A", .headers = {"X-Request-Id: \",\"a\\"}});
    ck_assert_str_eq(header_of(response, "X-Request-Id"), "\",\"a\\");
    json_t *line = next_log_line(&server);
    ck_assert_str_eq(string_in(line, "request_id"), "\",\"a\\");
    ck_assert_holds(string_in(line, "path"), "/\"\uFFFD\uFFFD\\");
    ck_assert_str_eq(string_in(line, "code"), "not_found");
    ck_assert_double_eq(metric(&server, "unpark_requests_total{route=\"*\",outcome=\"rejected\"}"),
                        1);
    json_decref(line);
    server_stop(&server);
}
END_TEST

START_TEST(a_log_that_nobody_reads_loses_lines_and_stalls_nothing)
{
    Server server = server_start("--log on");
    Buffer request = new_buffer();
    buffer_format(&request, "GET /%s HTTP/1.1\r\nHost: test\r\nX-Request-Id: %s\r\n\r\n",
                  repeated("a", 190), repeated("\"", 128));
    const char *requests = repeated(string_of(&request), 50);
    const int socket = raw_connect(&server);
    for (int round = 0; metric(&server, "unpark_log_lines_dropped_total") == 0; round++) {
        ck_assert_int_lt(round, 1000);
        raw_send(socket, requests);
        for (int i = 0; i < 50; i++)
            ck_assert_int_eq(raw_receive(socket).status, 404);
    }
    close(socket);
    server_stop(&server);
}
END_TEST

START_TEST(lines_for_a_log_that_was_closed_are_counted)
{
    Server server = server_start("--log on");
    server.output = freopen("/dev/null", "r", server.output);
    for (int look = 0; metric(&server, "unpark_log_lines_dropped_total") == 0; look++) {
        ck_assert_int_lt(look, 2000);
        sleep_ms(5);
    }
    server_stop(&server);
}
END_TEST

START_TEST(requests_are_counted_by_route_and_outcome)
{
    Server server = server_start("--workers 3");
    http_post(&server, "/solve", EASY_BOARD);
    http_post(&server, "/solve", EASY_BOARD);
    http_post(&server, "/solve", "AAx/.../...");
    http_post(&server, "/solve", "{");
    http_post(&server, "/garage", endless_garage(30));
    const struct {
        const char *series;
        double value;
    } wanted[] = {
        {"unpark_requests_total{route=\"/solve\",outcome=\"solved\"}", 2},
        {"unpark_requests_total{route=\"/solve\",outcome=\"unsolvable\"}", 1},
        {"unpark_requests_total{route=\"/solve\",outcome=\"rejected\"}", 1},
        {"unpark_requests_total{route=\"/garage\",outcome=\"limit_reached\"}", 1},
        {"unpark_request_duration_seconds_count{route=\"/solve\"}", 4},
        {"unpark_request_duration_seconds_bucket{route=\"/garage\",le=\"0.025\"}", 0},
        {"unpark_request_duration_seconds_bucket{route=\"/garage\",le=\"+Inf\"}", 1},
        {"unpark_threads{lane=\"light\"}", 3},
    };
    for (int i = 0; i < COUNT_OF(wanted); i++)
        ck_assert_double_eq(metric(&server, wanted[i].series), wanted[i].value);
    ck_assert_double_gt(metric(&server, "unpark_states_searched_total"), 0);
    ck_assert_double_gt(metric(&server, "process_resident_memory_bytes"), 0);
    server_stop(&server);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_request_is_logged_under_the_id_in_its_reply);
    tcase_add_test(tests, a_clients_text_stays_text);
    tcase_add_test(tests, a_log_that_nobody_reads_loses_lines_and_stalls_nothing);
    tcase_add_test(tests, lines_for_a_log_that_was_closed_are_counted);
    tcase_add_test(tests, requests_are_counted_by_route_and_outcome);
}
