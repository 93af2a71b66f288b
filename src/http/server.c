#include "http/server.h"

#include "http/loop.h"
#include "http/request/respond.h"

#include <err.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/param.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum { OTHER_FILES = 32 + MOST_LINGERING };

static void fit_open_files(Settings *settings)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    if (files.rlim_max > OTHER_FILES)
        settings->max_connections =
            (int)MIN((rlim_t)settings->max_connections, files.rlim_max - OTHER_FILES);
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
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)exchange_complete, service},
        {MHD_OPTION_END, 0, NULL},
    };
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
                            exchange_handle, service, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
}

static bool serve(Service *service, int listener, int signals)
{
    Loop loop = {.service = service, .listener = listener, .signals = signals};
    service->connections =
        (Connections){.settings = service->settings, .events = epoll_create1(EPOLL_CLOEXEC)};
    service->out_of_memory = response_for_no_memory(service);
    loop.daemon = start_daemon(service, listener);
    const bool started = service->out_of_memory && loop.daemon && loop_open(&loop);
    if (started) {
        address_announce(listener);
        loop_run(&loop);
    }
    MHD_stop_daemon(loop.daemon);
    MHD_destroy_response(service->out_of_memory);
    close(service->connections.events);
    return started;
}

static bool serve_with_threads(Service *service, int listener, double cpu_quota)
{
    const int signals = open_signals();
    if (!log_open(&service->log, STDOUT_FILENO, LOG_BUFFER_BYTES))
        return false;
    const bool served =
        scheduler_start(&service->scheduler, service->settings, &service->memory, cpu_quota) &&
        serve(service, listener, signals);
    scheduler_stop(&service->scheduler);
    log_close(&service->log);
    close(signals);
    return served;
}

bool server_run(Settings *settings)
{
    const Machine machine = machine_inspect("");
    settings_fit(settings, &machine);
    fit_open_files(settings);
    static Service service;
    service.settings = settings;
    service.metrics.start_time = time(NULL);
    if (!memory_init(&service.memory, settings)) {
        warnx("%d MiB of memory is too little for %d workers and %d connections; give it more, "
              "or lower --workers or --max-connections",
              settings->memory_mib, settings->workers, settings->max_connections);
        return false;
    }
    const int listener = address_listen(settings);
    if (listener < 0)
        return false;
    getentropy(&service.request_ids, sizeof service.request_ids);
    endpoints_init();
    if (serve_with_threads(&service, listener, machine.cpu_quota))
        return true;
    warnx("cannot start: the system refused a thread, a file descriptor or memory");
    return false;
}
