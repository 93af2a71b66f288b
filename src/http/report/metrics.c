#include "http/report/metrics.h"

#include "http/service.h"
#include "http/version.h"

#include <inttypes.h>
#include <math.h>

static const double bucket_seconds[DURATION_BUCKETS] = {
    0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05,
    0.1,    0.25,    0.5,    1,     2.5,    5,     10,   60,    INFINITY,
};

void metrics_count(Metrics *metrics, const Route *route, const Record *record)
{
    RouteMetrics *counts = &metrics->routes[route - routes];
    const double seconds = (double)record->duration_ns / 1e9;
    int bucket = 0;
    while (seconds > bucket_seconds[bucket])
        bucket++;
    counts->durations[bucket]++;
    counts->seconds += seconds;
    counts->endings[record->ending]++;
    metrics->batch_lines += record->batch_lines;
}

static void write_heading(Buffer *out, const char *name, const char *type, const char *help)
{
    buffer_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_endings(Buffer *out, const Metrics *metrics)
{
    const char *name = "unpark_requests_total";
    write_heading(out, name, "counter", "Requests that have ended.");
    for (int route = 0; routes[route].path; route++)
        for (Ending ending = 0; ending < ENDING_COUNT; ending++) {
            /* A series that starts at zero lets rate() see its first request. */
            const uint64_t count = metrics->routes[route].endings[ending];
            if (count > 0 || routes[route].endpoint)
                buffer_format(out, "%s{route=\"%s\",outcome=\"%s\"} %" PRIu64 "\n", name,
                              routes[route].path, ending_name(ending), count);
        }
}

static void write_histogram(Buffer *out, const char *name, const char *route,
                            const RouteMetrics *counts)
{
    uint64_t total = 0;
    for (int bucket = 0; bucket < DURATION_BUCKETS; bucket++) {
        total += counts->durations[bucket];
        buffer_format(out, "%s_bucket{route=\"%s\",le=\"", name, route);
        if (isinf(bucket_seconds[bucket]))
            buffer_add(out, "+Inf");
        else
            buffer_format(out, "%g", bucket_seconds[bucket]);
        buffer_format(out, "\"} %" PRIu64 "\n", total);
    }
    buffer_format(out, "%s_sum{route=\"%s\"} %.6f\n", name, route, counts->seconds);
    buffer_format(out, "%s_count{route=\"%s\"} %" PRIu64 "\n", name, route, total);
}

static void write_durations(Buffer *out, const Metrics *metrics)
{
    const char *name = "unpark_request_duration_seconds";
    write_heading(out, name, "histogram",
                  "Time from a request's headers to its reply's last byte.");
    for (int route = 0; routes[route].path; route++)
        if (metrics->routes[route].seconds > 0 || routes[route].endpoint)
            write_histogram(out, name, routes[route].path, &metrics->routes[route]);
}

static int count_threads(const Scheduler *scheduler, LaneKind lane)
{
    return scheduler->lanes[lane].rules.thread_count;
}

static int count_busy_threads(const Scheduler *scheduler, LaneKind kind)
{
    const Lane *lane = &scheduler->lanes[kind];
    return lane_has_free_thread(lane) ? lane->load : lane->rules.thread_count;
}

static void write_lanes(Buffer *out, const Scheduler *scheduler)
{
    static const struct {
        const char *name, *help;
        int (*count)(const Scheduler *scheduler, LaneKind lane);
    } gauges[] = {
        {"unpark_queue_depth", "Tasks that wait for a thread.", scheduler_queue_depth},
        {"unpark_busy_threads", "Threads that have a task.", count_busy_threads},
        {"unpark_threads", "Threads, busy or not.", count_threads},
    };
    for (size_t i = 0; i < sizeof gauges / sizeof *gauges; i++) {
        write_heading(out, gauges[i].name, "gauge", gauges[i].help);
        for (LaneKind lane = 0; lane < LANE_COUNT; lane++)
            buffer_format(out, "%s{lane=\"%s\"} %d\n", gauges[i].name,
                          scheduler->lanes[lane].rules.name, gauges[i].count(scheduler, lane));
    }
}

static void write_values(Buffer *out, const Service *service)
{
    const struct {
        const char *name, *type, *help;
        double value;
    } values[] = {
        {"unpark_batch_lines_total", "counter", "Lines answered in batches that have ended.",
         (double)service->metrics.batch_lines},
        {"unpark_states_searched_total", "counter", "States, and sets of states, visited.",
         (double)service->scheduler.states_searched},
        {"unpark_memory_used_bytes", "gauge", "Memory that requests hold.",
         (double)atomic_load(&service->memory.all.used)},
        {"unpark_memory_budget_bytes", "gauge", "Memory that requests may hold.",
         (double)service->memory.all.limit},
        {"unpark_connections", "gauge", "Open connections.", service->connections.count},
        {"unpark_connections_limit", "gauge", "Connections that may be open.",
         service->settings->max_connections},
        {"unpark_log_lines_dropped_total", "counter", "Lines lost to a slow reader of the log.",
         (double)service->log.dropped_lines},
        {"unpark_draining", "gauge", "1 once the server has been told to stop.",
         service->is_draining},
        {"process_cpu_seconds_total", "counter", "CPU time used.", (double)process_cpu_ns() / 1e9},
        {"process_resident_memory_bytes", "gauge", "Memory that is resident.",
         (double)process_resident_bytes()},
        {"process_start_time_seconds", "gauge", "When the process started, in Unix time.",
         (double)service->metrics.start_time},
    };
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        write_heading(out, values[i].name, values[i].type, values[i].help);
        buffer_format(out, "%s %.15g\n", values[i].name, values[i].value);
    }
}

void metrics_write(const Service *service, Buffer *out)
{
    write_values(out, service); /* first, so that the memory in use leaves out this reply */
    write_lanes(out, &service->scheduler);
    write_endings(out, &service->metrics);
    write_durations(out, &service->metrics);
    write_heading(out, "unpark_build_info", "gauge", "Always 1; the label gives the version.");
    buffer_add(out, "unpark_build_info{version=\"" UNPARK_VERSION "\"} 1\n");
}
