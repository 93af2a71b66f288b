/* Every kind of client at once, against a server that is capped at 256 MiB. */
#include "search/effort.h"
#include "support/suite.h"
#include "visitors.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { CAP_MIB = 256, MIB = 1 << 20, PERIODS = 10 };

static Soak soak;

typedef struct {
    const Visitor *visitor;
    pthread_t thread;
    int visits;
} Guest;

static int soak_seconds(void)
{
    const char *seconds = getenv("SOAK_SECONDS");
    return seconds ? (int)strtol(seconds, NULL, 10) : 2;
}

static void *keep_visiting(void *context)
{
    Guest *guest = context;
    Random random = {(uint64_t)(guest->visitor - visitors)};
    do {
        guest->visitor->visit(&soak, &random);
        guest->visits++;
        client_forget();
        for (int ms = 0; ms < guest->visitor->pause_ms && !soak.is_over; ms += 10)
            sleep_ms(10);
    } while (!soak.is_over);
    return NULL;
}

static void *read_log(void *unused)
{
    char line[1024];
    while (fgets(line, sizeof line, soak.server.output))
        continue;
    return unused;
}

static void set_up(void)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    Random random = {1};
    for (int i = 0; i < SAMPLE_COUNT; i++)
        soak.samples[i] = random_sample(&random);
    soak.server = server_start(
        say("--memory-mib %d --workers 2 --log on --transfer-timeout-ms 60000", CAP_MIB).text);
    for (int i = 0; i < CROWD; i++)
        soak.crowd[i] = raw_connect(&soak.server);
}

/* Searches come and go, so a leak shows in the least that is resident, and not in the most. */
static double least_resident_mib(int period_ms)
{
    double least = CAP_MIB * 1e3;
    const int64_t end_ns = monotonic_ns() + (int64_t)period_ms * NS_PER_MS;
    do {
        const double resident = metric(&soak.server, "process_resident_memory_bytes") / MIB;
        least = resident < least ? resident : least;
        client_forget();
        sleep_ms(200);
    } while (monotonic_ns() < end_ns);
    return least;
}

static void watch_memory(void)
{
    enum { WARM_MS = 10000, SLACK_MIB = 16 };
    const int period_ms = soak_seconds() * 1000 / PERIODS;
    double least[PERIODS];
    for (int i = 0; i < PERIODS; i++) {
        least[i] = least_resident_mib(period_ms);
        printf("period %d: at least %.1f MiB resident\n", i + 1, least[i]);
    }
    if (!IS_SANITIZED && period_ms >= WARM_MS)
        ck_assert_double_lt(least[PERIODS - 1], least[1] + SLACK_MIB);
}

static void check_peak_memory(void)
{
    struct rusage server;
    getrusage(RUSAGE_CHILDREN, &server);
    printf("at most %ld MiB resident; %ld s of CPU\n", server.ru_maxrss / 1024,
           server.ru_utime.tv_sec + server.ru_stime.tv_sec);
    if (!IS_SANITIZED)
        ck_assert_int_lt(server.ru_maxrss / 1024, CAP_MIB);
}

START_TEST(answers_stay_right_and_memory_stays_flat)
{
    set_up();
    pthread_t log_reader = 0;
    pthread_create(&log_reader, NULL, read_log, NULL);
    Guest guests[VISITOR_COUNT];
    for (int i = 0; i < VISITOR_COUNT; i++) {
        guests[i] = (Guest){.visitor = &visitors[i]};
        pthread_create(&guests[i].thread, NULL, keep_visiting, &guests[i]);
    }
    watch_memory();
    soak.is_over = true;
    for (int i = 0; i < VISITOR_COUNT; i++) {
        pthread_join(guests[i].thread, NULL);
        printf("%s: %d times\n", visitors[i].name, guests[i].visits);
    }
    await_metric(&soak.server, "unpark_memory_used_bytes", 0);
    await_metric(&soak.server, "unpark_connections", CROWD + 1);
    kill(soak.server.pid, SIGTERM);
    pthread_join(log_reader, NULL);
    server_await_exit(&soak.server);
    check_peak_memory();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, soak_seconds() + 240);
    tcase_add_test(tests, answers_stay_right_and_memory_stays_flat);
}
