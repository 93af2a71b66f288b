#include "http/loop.h"

#include <limits.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
    TICK_MS = 50,
    FLUSH_MS = 2000,
    QUIET_BEFORE_EXIT_MS = 250, /* an open connection may have a request on its way */
    QUIET_BEFORE_TRIM_MS = 1000,
    MOST_EVENTS = 64,
};

static bool watch(int set, int fd, uint32_t events, void *source)
{
    struct epoll_event event = {.events = events, .data.ptr = source};
    return epoll_ctl(set, EPOLL_CTL_ADD, fd, &event) == 0;
}

/* Events that only end the wait have no source. */
bool loop_open(Loop *loop)
{
    const int events = loop->service->connections.events;
    const int daemon_events = MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    return watch(events, daemon_events, EPOLLIN, NULL) &&
           watch(events, loop->service->scheduler.bell, EPOLLIN | EPOLLET, NULL) &&
           watch(events, loop->signals, EPOLLIN, &loop->signals) &&
           watch(loop->alarm, events, 0, NULL);
}

/* Connections that the kernel has accepted already would be reset, so they are taken in first. */
static void stop_accepting(Loop *loop)
{
    struct pollfd backlog = {.fd = loop->listener, .events = POLLIN};
    for (int turn = 0; turn < SOMAXCONN && poll(&backlog, 1, 0) > 0; turn++)
        MHD_run(loop->daemon);
    MHD_quiesce_daemon(loop->daemon);
    shutdown(loop->listener, SHUT_RDWR);
}

static void enter_next_phase(Loop *loop, int64_t now_ns)
{
    Service *service = loop->service;
    int length_ms = FLUSH_MS;
    if (loop->phase == PHASE_SERVING) {
        service->is_draining = true;
        length_ms = service->settings->drain_delay_ms;
    } else if (loop->phase == PHASE_DELAY) {
        stop_accepting(loop);
        loop->last_active_ns = now_ns;
        length_ms = service->settings->drain_grace_ms;
    } else if (loop->phase == PHASE_GRACE) {
        service->is_out_of_grace = true;
        connections_stop_searches(&service->connections);
    } else {
        connections_cut_all(&service->connections);
    }
    if (loop->phase < PHASE_CUT)
        loop->phase++;
    loop->phase_end_ns = now_ns + (int64_t)length_ms * NS_PER_MS;
}

/* A second signal skips the delay and the grace. */
static void obey_signal(Loop *loop)
{
    struct signalfd_siginfo received;
    if (read(loop->signals, &received, sizeof received) <= 0)
        return;
    const Phase wanted = loop->phase == PHASE_SERVING ? PHASE_DELAY : PHASE_FLUSH;
    while (loop->phase < wanted)
        enter_next_phase(loop, monotonic_ns());
}

static void wait_for_events(Loop *loop, int wait_ms)
{
    struct epoll_event events[MOST_EVENTS];
    const int count = epoll_wait(loop->service->connections.events, events, MOST_EVENTS, wait_ms);
    bool has_signal = false;
    for (int i = 0; i < count; i++)
        if (events[i].data.ptr == &loop->signals)
            has_signal = true;
        else if (events[i].data.ptr)
            connection_notice(events[i].data.ptr, events[i].events);
    if (has_signal)
        obey_signal(loop);
}

static bool has_been_quiet(const Loop *loop, int64_t now_ns, int ms)
{
    return now_ns - loop->last_active_ns >= (int64_t)ms * NS_PER_MS;
}

static void tick(Loop *loop, int64_t now_ns)
{
    Service *service = loop->service;
    loop->next_due_ns = connections_sweep(&service->connections, now_ns);
    if (!loop->is_at_rest) {
        loop->is_at_rest = has_been_quiet(loop, now_ns, QUIET_BEFORE_TRIM_MS);
        if (loop->is_at_rest || memory_needs_trim(&service->memory))
            memory_trim();
    }
    loop->next_tick_ns = now_ns + (int64_t)TICK_MS * NS_PER_MS;
}

static void keep_time(Loop *loop, int64_t now_ns)
{
    if (loop->service->exchange_count > 0) {
        loop->last_active_ns = now_ns;
        loop->is_at_rest = false;
    }
    while (loop->phase != PHASE_SERVING && now_ns >= loop->phase_end_ns)
        enter_next_phase(loop, now_ns);
}

/* libmicrohttpd asks not to wait as long as any connection is polled for its reply (see call.c), or
 * is stuck, as after a query too large for its buffer. Only a turn that got somewhere is repeated
 * at once. An idle server sleeps until a connection falls due, or it is time to trim. */
static int longest_wait_ms(const Loop *loop)
{
    if (loop->has_freed_place) /* if it was full, it listens again only from its next run */
        return 0;
    MHD_UNSIGNED_LONG_LONG timeout_ms = 0;
    if (MHD_get_timeout(loop->daemon, &timeout_ms) && timeout_ms == 0)
        return loop->service->has_moved ? 0 : 1;
    if (loop->service->exchange_count > 0 || loop->phase != PHASE_SERVING)
        return TICK_MS;
    const int64_t trim_ns = loop->last_active_ns + (int64_t)QUIET_BEFORE_TRIM_MS * NS_PER_MS;
    const int64_t due_ns = MIN(loop->next_due_ns, loop->is_at_rest ? INT64_MAX : trim_ns);
    return (int)MIN(MAX((due_ns - monotonic_ns()) / NS_PER_MS, TICK_MS), INT_MAX);
}

static bool is_finished(const Loop *loop)
{
    const Service *service = loop->service;
    return loop->phase >= PHASE_GRACE && service->exchange_count == 0 &&
           (LIST_EMPTY(&service->connections.list) ||
            has_been_quiet(loop, monotonic_ns(), QUIET_BEFORE_EXIT_MS));
}

static unsigned count_connections(const Loop *loop)
{
    return MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_CURRENT_CONNECTIONS)->num_connections;
}

/* MHD_run never blocks, which avoids the stall of libmicrohttpd's own epoll loop when exactly 128
 * events are ready. */
static void run_daemon(Loop *loop)
{
    const unsigned before = count_connections(loop);
    loop->service->has_moved = false;
    MHD_run(loop->daemon);
    loop->has_freed_place = count_connections(loop) < before;
}

static void take_turn(Loop *loop)
{
    const int64_t now_ns = monotonic_ns();
    keep_time(loop, now_ns);
    scheduler_collect(&loop->service->scheduler);
    run_daemon(loop);
    if (longest_wait_ms(loop) == 0) /* a reply often takes two runs, to be queued and to be sent */
        run_daemon(loop);
    if (now_ns >= loop->next_tick_ns)
        tick(loop, now_ns);
    else
        loop->next_due_ns = 0;
}

static void await_turn(Loop *loop)
{
    wait_for_events(loop, scheduler_dispatch(&loop->service->scheduler, longest_wait_ms(loop)));
}

/* Lending the loop to a worker. */

/* A light task is about to start, and nothing else needs the loop. */
static bool has_lone_request(const Loop *loop)
{
    const Service *service = loop->service;
    return service->exchange_count == 1 && !TAILQ_EMPTY(&service->scheduler.new_light) &&
           !service->has_moved && !loop->has_freed_place && loop->phase == PHASE_SERVING;
}

static void set_alarm(const Loop *loop, bool is_on)
{
    struct epoll_event event = {.events = is_on ? EPOLLIN | EPOLLONESHOT : 0};
    epoll_ctl(loop->alarm, EPOLL_CTL_MOD, loop->service->connections.events, &event);
}

/* In this order, or the I/O thread could wake, find the loop taken, and sleep on with no alarm. */
static Task *leave(Loop *loop)
{
    Task *task = scheduler_leave(&loop->service->scheduler);
    set_alarm(loop, true);
    return task;
}

Task *loop_stand_in(void *context)
{
    Loop *loop = context;
    Scheduler *scheduler = &loop->service->scheduler;
    set_alarm(loop, false);
    take_turn(loop);
    while (scheduler->light_load == 0 && loop->phase == PHASE_SERVING) {
        await_turn(loop);
        take_turn(loop);
    }
    const bool is_lone = has_lone_request(loop);
    Task *task = leave(loop);
    if (!is_lone) /* the loop must go on meanwhile */
        eventfd_write(scheduler->bell, 1);
    return task;
}

static void lend_until_needed(Loop *loop)
{
    scheduler_hand_out(leave(loop));
    do
        epoll_wait(loop->alarm, &(struct epoll_event){0}, 1, -1);
    while (!scheduler_take_over(&loop->service->scheduler));
    wait_for_events(loop, 0);
}

void loop_run(Loop *loop)
{
    do {
        if (has_lone_request(loop))
            lend_until_needed(loop);
        else
            await_turn(loop);
        take_turn(loop);
    } while (!is_finished(loop));
    connections_cut_all(&loop->service->connections);
}
