/* The service's numbers, in Prometheus's text format. Only the I/O thread touches them. */
#pragma once

#include "http/report/record.h"
#include "http/request/routes.h"

enum { DURATION_BUCKETS = 18 };

typedef struct {
    uint64_t endings[ENDING_COUNT];
    uint64_t durations[DURATION_BUCKETS]; /* each without those before it */
    double seconds;
} RouteMetrics;

typedef struct {
    RouteMetrics routes[MOST_ROUTES];
    uint64_t batch_lines;
    time_t start_time;
} Metrics;

void metrics_count(Metrics *metrics, const Route *route, const Record *record);

struct Service;
void metrics_write(const struct Service *service, Buffer *out);
