#include "timing.h"

#include <check.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void *discard_log(void *log)
{
    char bytes[1 << 16];
    while (read(fileno(log), bytes, sizeof bytes) > 0) {
    }
    fclose(log);
    return NULL;
}

Bench bench_start(void)
{
    Bench bench = {.server = server_start("--log on")};
    pthread_t reader;
    FILE *log = fdopen(dup(fileno(bench.server.output)), "r");
    ck_assert_int_eq(pthread_create(&reader, NULL, discard_log, log), 0);
    pthread_detach(reader);
    ck_assert_int_eq(clock_getcpuclockid(bench.server.pid, &bench.cpu_clock), 0);
    bench.socket = raw_connect(&bench.server);
    return bench;
}

void bench_reconnect(Bench *bench)
{
    close(bench->socket);
    bench->socket = raw_connect(&bench->server);
}

void bench_stop(Bench *bench)
{
    close(bench->socket);
    server_stop(&bench->server);
}

static Timing start_timing(const Bench *bench)
{
    return (Timing){.cpu = seconds_on(bench->cpu_clock), .wall = seconds_on(CLOCK_MONOTONIC)};
}

static Timing end_timing(const Bench *bench, Timing start, Response response)
{
    const double wall = seconds_on(CLOCK_MONOTONIC) - start.wall;
    ck_assert_msg(response.status == 200, "HTTP %d: %.300s", response.status, response.body);
    return (Timing){wall, seconds_on(bench->cpu_clock) - start.cpu, response};
}

Timing bench_post(const Bench *bench, const char *path, const char *accept, const char *body)
{
    Buffer request = new_buffer();
    buffer_format(&request,
                  "POST %s HTTP/1.1\r\nHost: bench\r\nAccept: %s\r\nContent-Length: %zu\r\n\r\n%s",
                  path, accept, strlen(body), body);
    const Timing start = start_timing(bench);
    raw_send(bench->socket, string_of(&request));
    return end_timing(bench, start, raw_receive(bench->socket));
}

Timing bench_post_batch(const Bench *bench, const char *path, const char *body)
{
    const Timing start = start_timing(bench);
    return end_timing(bench, start, http_post(&bench->server, path, body));
}

double number_in(Response response, const char *key)
{
    const char *found = strstr(response.body, key);
    return found ? strtod(found + strlen(key), NULL) : 0;
}

static int compare_values(const void *left, const void *right)
{
    const double one = *(const double *)left, other = *(const double *)right;
    return (one > other) - (one < other);
}

double median_of(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_values);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
