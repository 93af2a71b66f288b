/* Times requests to a real server, one after another on a kept-alive connection. */
#pragma once

#include "support/client.h"

#include <time.h>

typedef struct {
    Server server;
    clockid_t cpu_clock;
    int socket;
} Bench;

typedef struct {
    double wall, cpu; /* seconds for the client, and of all the server's threads */
    Response response;
} Timing;

double seconds_on(clockid_t clock);

/* With default settings, the log included. */
Bench bench_start(void);
/* After a wait so long that the server may have closed the connection. */
void bench_reconnect(Bench *bench);
void bench_stop(Bench *bench);

/* Asserts that the reply is a 200. */
Timing bench_post(const Bench *bench, const char *path, const char *accept, const char *body);
/* The reply comes in chunks, so this takes a connection of its own. */
Timing bench_post_batch(const Bench *bench, const char *path, const char *body);

/* The number that follows a key and its colon; 0 if the reply has none. */
double number_in(Response response, const char *key);

double median_of(double *values, size_t count);
