#include "http/server.h"

#include "api/entropy.h"
#include "http/loop.h"
#include "http/request/receive.h"
#include "http/request/respond.h"

#include <err.h>
#include <limits.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
    OTHER_FILES = 16, /* the standard streams, the listener, and those of the event loop */
    CONNECTION_BYTES = CONNECTION_BUFFER_BYTES + (4 << 10),
    LOG_BUFFER_BYTES = 4 << 20,
    MOST_LINGERING = 128,
    /* A quarter of a contested CPU. With less, deadlines slip on a host that others keep busy. */
    HEAVY_NICENESS = 5,
};

/* Lingering connections need descriptors too. */
static bool fit_open_files(Service *service, Settings *settings)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    const int spare = (int)MIN(files.rlim_max, INT_MAX) - OTHER_FILES;
    const int lingering = MIN(spare / 8, MOST_LINGERING);
    service->connections.most_lingering = lingering;
    settings->max_connections = MIN(settings->max_connections, spare - lingering);
    if (spare <= 0)
        warnx("a limit of %d open files is too low; raise it with ulimit -n", (int)files.rlim_max);
    return spare > 0;
}

static bool fit_memory(Service *service, const Settings *settings)
{
    if (memory_init(&service->memory, (size_t)settings->memory_mib * MIB,
                    LOG_BUFFER_BYTES + (size_t)settings->max_connections * CONNECTION_BYTES,
                    settings->workers))
        return true;
    warnx("%d MiB of memory is too little for %d workers and %d connections; give it more, "
          "or lower --workers or --max-connections",
          settings->memory_mib, settings->workers, settings->max_connections);
    return false;
}

/* Before any thread starts, so that all of them block the signals. */
static int open_signals(void)
{
    sigset_t stop_signals;
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGTERM);
    sigaddset(&stop_signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stop_signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &stop_signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

/* libmicrohttpd gets no thread and no timeout: the loop drives it, and connections.c times it. */
static struct MHD_Daemon *start_daemon(Service *service, int listener)
{
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, service->settings->max_connections, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_BUFFER_BYTES, NULL},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)connections_notify, &service->connections},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)receive_completion, service},
        {MHD_OPTION_URI_LOG_CALLBACK, (intptr_t)receive_target, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
                            receive_request, service, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
}

static bool serve(Loop *loop)
{
    Service *service = loop->service;
    service->out_of_memory = response_for_no_memory(service);
    loop->daemon = start_daemon(service, loop->listener);
    const bool started = service->out_of_memory && loop->daemon && loop_open(loop);
    if (started) {
        address_announce(loop->listener);
        loop_run(loop);
    }
    MHD_stop_daemon(loop->daemon);
    MHD_destroy_response(service->out_of_memory);
    return started;
}

static bool serve_with_threads(Service *service, int listener, double cpu_quota)
{
    const Settings *settings = service->settings;
    Loop loop = {service, .listener = listener, .signals = open_signals(),
                 .alarm = epoll_create1(EPOLL_CLOEXEC)};
    if (!log_open(&service->log, STDOUT_FILENO, LOG_BUFFER_BYTES))
        return false;
    service->connections.settings = settings;
    service->connections.memory = &service->memory;
    service->connections.events = epoll_create1(EPOLL_CLOEXEC);
    const SchedulerRules rules = {
        .memory = &service->memory,
        .workers = settings->workers,
        .light_queue = settings->queue,
        .heavy_queue = settings->heavy_queue,
        .niceness = HEAVY_NICENESS,
        .cpu_quota = cpu_quota,
        .stand_in = loop_stand_in,
        .context = &loop,
    };
    const bool served = scheduler_start(&service->scheduler, rules) && serve(&loop);
    scheduler_stop(&service->scheduler);
    log_close(&service->log);
    close(service->connections.events);
    close(loop.alarm);
    close(loop.signals);
    return served;
}

bool server_run(Settings *settings)
{
    const Machine machine = machine_inspect("");
    settings_fit(settings, &machine);
    static Service service;
    service.settings = settings;
    service.start_time = time(NULL);
    routes_init(&service.routes);
    if (!fit_open_files(&service, settings) || !fit_memory(&service, settings))
        return false;
    const int listener = address_listen(settings);
    if (listener < 0)
        return false;
    service.request_ids.state = entropy();
    endpoints_init();
    if (serve_with_threads(&service, listener, machine.cpu_quota))
        return true;
    warnx("cannot start: the system refused a thread, a file descriptor or memory");
    return false;
}
