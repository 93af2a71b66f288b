#include "http/report/metrics.h"

#include "http/version.h"

#include <inttypes.h>
#include <math.h>

static void write_heading(Buffer *out, const char *name, const char *type, const char *help)
{
    buffer_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

/* The API's series start at zero, which lets rate() see their first request. */
static void write_endings(Buffer *out, const Service *service)
{
    const char *name = "unpark_requests_total";
    write_heading(out, name, "counter", "Requests that have ended.");
    for (int i = 0; i < service->routes.count; i++)
        for (Ending ending = 0; ending < ENDING_COUNT; ending++) {
            const Route *route = &service->routes.list[i];
            const uint64_t count = service->tallies[i].endings[ending];
            if (count > 0 || !route_is_page(route))
                buffer_format(out, "%s{route=\"%s\",outcome=\"%s\"} %" PRIu64 "\n", name,
                              route->path, ending_name(ending), count);
        }
}

static void write_histogram(Buffer *out, const char *name, const char *route, const Tally *tally)
{
    uint64_t total = 0;
    for (int bucket = 0; bucket < DURATION_BUCKETS; bucket++) {
        total += tally->durations[bucket];
        buffer_format(out, "%s_bucket{route=\"%s\",le=\"", name, route);
        if (isinf(bucket_seconds[bucket]))
            buffer_add(out, "+Inf");
        else
            buffer_format(out, "%g", bucket_seconds[bucket]);
        buffer_format(out, "\"} %" PRIu64 "\n", total);
    }
    buffer_format(out, "%s_sum{route=\"%s\"} %.6f\n", name, route, tally->seconds);
    buffer_format(out, "%s_count{route=\"%s\"} %" PRIu64 "\n", name, route, total);
}

static void write_durations(Buffer *out, const Service *service)
{
    const char *name = "unpark_request_duration_seconds";
    write_heading(out, name, "histogram",
                  "Time from a request's headers to its reply's last byte.");
    for (int i = 0; i < service->routes.count; i++) {
        const Route *route = &service->routes.list[i];
        if (service->tallies[i].seconds > 0 || !route_is_page(route))
            write_histogram(out, name, route->path, &service->tallies[i]);
    }
}

static void write_lanes(Buffer *out, Scheduler *scheduler)
{
    const LaneLoad light = scheduler_load(scheduler, LANE_LIGHT);
    const LaneLoad heavy = scheduler_load(scheduler, LANE_HEAVY);
    const int workers = scheduler->rules.workers;
    const struct {
        const char *name, *help;
        int light, heavy;
    } gauges[] = {
        {"unpark_queue_depth", "Tasks that wait to run.", light.waiting, heavy.waiting},
        {"unpark_busy_threads", "Tasks that run.", light.running, heavy.running},
        {"unpark_threads", "Tasks that may run at once.", workers, workers},
    };
    for (size_t i = 0; i < sizeof gauges / sizeof *gauges; i++) {
        write_heading(out, gauges[i].name, "gauge", gauges[i].help);
        buffer_format(out, "%s{lane=\"light\"} %d\n%s{lane=\"heavy\"} %d\n", gauges[i].name,
                      gauges[i].light, gauges[i].name, gauges[i].heavy);
    }
}

static uint64_t count_lines(const Service *service)
{
    uint64_t lines = 0;
    for (int i = 0; i < service->routes.count; i++)
        lines += service->tallies[i].lines;
    return lines;
}

static void write_values(Buffer *out, const Service *service)
{
    const struct {
        const char *name, *type, *help;
        double value;
    } values[] = {
        {"unpark_batch_lines_total", "counter", "Lines sent in batches and packs that have ended.",
         (double)count_lines(service)},
        {"unpark_solver_faults_total", "counter",
         "Answers that failed their check, and were not sent.", (double)service->solver_faults},
        {"unpark_states_searched_total", "counter", "States, and sets of states, visited.",
         (double)service->scheduler.states_searched},
        {"unpark_memory_used_bytes", "gauge", "Memory that requests hold.",
         (double)atomic_load(&service->memory.all.used)},
        {"unpark_memory_budget_bytes", "gauge", "Memory that requests may hold.",
         (double)service->memory.all.limit},
        {"unpark_connections", "gauge", "Open connections.", service->connections.count},
        {"unpark_connections_limit", "gauge", "Connections that may be open.",
         service->settings->max_connections},
        {"unpark_log_lines_dropped_total", "counter", "Lines of the log that could not be written.",
         (double)service->log.dropped_lines},
        {"unpark_draining", "gauge", "1 once the server has been told to stop.",
         service->is_draining},
        {"process_cpu_seconds_total", "counter", "CPU time used.", (double)process_cpu_ns() / 1e9},
        {"process_resident_memory_bytes", "gauge", "Memory that is resident.",
         (double)process_resident_bytes()},
        {"process_start_time_seconds", "gauge", "When the process started, in Unix time.",
         (double)service->start_time},
    };
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        write_heading(out, values[i].name, values[i].type, values[i].help);
        buffer_format(out, "%s %.15g\n", values[i].name, values[i].value);
    }
}

void metrics_write(Service *service, Buffer *out)
{
    write_values(out, service); /* first, so that the memory in use leaves out this reply */
    write_lanes(out, &service->scheduler);
    write_endings(out, service);
    write_durations(out, service);
    write_heading(out, "unpark_build_info", "gauge", "Always 1; the label gives the version.");
    buffer_add(out, "unpark_build_info{version=\"" UNPARK_VERSION "\"} 1\n");
}
