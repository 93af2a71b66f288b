#include "http/report/log.h"

#include "api/reply/json.h"
#include "search/effort.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum { GATHER_NS = 10 * NS_PER_MS, LONGEST_SHOWN = 200 };

/* Returns what could not be written. */
static Text write_all(int fd, Text text)
{
    while (text.size > 0) {
        const ssize_t written = write(fd, text.bytes, text.size);
        if (written >= 0)
            text = (Text){text.bytes + written, text.size - (size_t)written};
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            break;
    }
    return text;
}

/* False once the log is closed and empty. */
static bool wait_for_lines(Log *log)
{
    pthread_mutex_lock(&log->lock);
    while (log->lines.size == 0 && !log->is_closing)
        pthread_cond_wait(&log->has_lines, &log->lock);
    const bool has_lines = log->lines.size > 0;
    pthread_mutex_unlock(&log->lock);
    return has_lines;
}

static Text take_lines(Log *log)
{
    pthread_mutex_lock(&log->lock);
    const Text lines = buffer_text(&log->lines);
    log->taken = log->arena;
    log->arena = (Arena){.budget = &log->budget};
    log->lines = (Buffer){.arena = &log->arena};
    pthread_mutex_unlock(&log->lock);
    return lines;
}

static void *write_lines(void *context)
{
    Log *log = context;
    pthread_setname_np(pthread_self(), "log");
    while (wait_for_lines(log)) {
        nanosleep(&(struct timespec){.tv_nsec = GATHER_NS}, NULL);
        log->dropped_lines += count_line_ends(write_all(log->fd, take_lines(log)));
        arena_release_all(&log->taken);
    }
    return NULL;
}

bool log_open(Log *log, int fd, size_t most_bytes)
{
    *log = (Log){
        .fd = fd,
        .budget = {.limit = most_bytes},
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_lines = PTHREAD_COND_INITIALIZER,
        .arena = {.budget = &log->budget},
        .lines = {.arena = &log->arena},
    };
    return pthread_create(&log->writer, NULL, write_lines, log) == 0;
}

static void put_time(Log *log, Buffer *out)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (now.tv_sec != log->stamp_second) {
        struct tm fields;
        strftime(log->stamp, sizeof log->stamp, "\"%FT%T.", gmtime_r(&now.tv_sec, &fields));
        log->stamp_second = now.tv_sec;
    }
    put_raw(out, log->stamp);
    buffer_add_thousandths(out, now.tv_nsec / NS_PER_MS);
    buffer_add(out, "Z\"");
}

static void put_clients_text(Buffer *out, Text text)
{
    if (text.size <= LONGEST_SHOWN && is_plain_header_value(text))
        put_string(out, text);
    else
        put_string(out, text_of(abridge(text).text));
}

static void put_report(Buffer *out, const Report *report)
{
    put_string(put_key(out, "client"), text_of(report->client));
    put_clients_text(put_key(out, "method"), report->method);
    put_clients_text(put_key(out, "path"), report->path);
    if (report->status)
        put_integer(put_key(out, "status"), report->status);
    put_word(put_key(out, "outcome"), ending_name(report->ending));
    if (report->problem_code)
        put_word(put_key(out, "code"), report->problem_code);
    buffer_add_milliseconds(put_key(out, "duration_ms"), report->duration_ns);
    put_integer(put_key(out, "bytes_in"), (int64_t)report->bytes_in);
    put_integer(put_key(out, "bytes_out"), (int64_t)report->bytes_out);
    if (report->lines)
        put_integer(put_key(out, "lines"), (int64_t)report->lines);
    if (!report->solve_ns)
        return;
    buffer_add_milliseconds(put_key(out, "queue_ms"), report->queue_ns);
    buffer_add_milliseconds(put_key(out, "solve_ms"), report->solve_ns);
    put_integer(put_key(out, "states"), (int64_t)report->states);
}

/* Takes the lock. Returns where the line begins. */
static size_t begin_line(Log *log, const Report *report)
{
    pthread_mutex_lock(&log->lock);
    Buffer *out = &log->lines;
    const size_t start = out->size;
    put_raw(out, "{");
    put_time(log, put_key(out, "time"));
    put_string(put_key(out, "request_id"), text_of(report->id));
    return start;
}

static void end_line(Log *log, size_t start)
{
    put_end(&log->lines, "}\n");
    if (log->lines.failed) {
        buffer_rewind(&log->lines, start);
        log->dropped_lines++;
    }
    pthread_mutex_unlock(&log->lock);
    if (start == 0)
        pthread_cond_signal(&log->has_lines);
}

void log_request(Log *log, const Report *report)
{
    const size_t start = begin_line(log, report);
    put_report(&log->lines, report);
    end_line(log, start);
}

void log_fault(Log *log, const Report *report, const char *route, const char *fault)
{
    const size_t start = begin_line(log, report);
    put_word(put_key(&log->lines, "path"), route);
    put_string(put_key(&log->lines, "solver_fault"), text_of(fault));
    end_line(log, start);
}

void log_close(Log *log)
{
    pthread_mutex_lock(&log->lock);
    log->is_closing = true;
    pthread_mutex_unlock(&log->lock);
    pthread_cond_signal(&log->has_lines);

    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec++;
    if (pthread_timedjoin_np(log->writer, NULL, &deadline) == 0)
        arena_release_all(&log->arena);
    else
        pthread_detach(log->writer);
}
