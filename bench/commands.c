/* Times the command line, from start to exit, on files made afresh. */
#include "api/sentence.h"
#include "bench.h"
#include "support/suite.h"
#include "timing.h"

#include <inttypes.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_RUNS = 51 };

/* Each runs in one folder, so it may read what an earlier one wrote. */
static const struct {
    const char *name, *script;
    int runs;
} commands[] = {
    {"a pack of 10,000", "exec $UNPARK generate --moves 5,24 --count 10000 --seed $SEED >pack", 1},
    {"  with 9 to 13 cars",
     "exec $UNPARK generate --moves 5,24 --count 10000 --cars 9,13 --seed $SEED", 1},
    {NULL,
     "tail -n +2 pack | cut -f 4 >boards; tail -n 1 boards >one; for i in 0 1 2 3 4 5 6 7 8 9; do "
     "cat boards; done >tenfold;"
     "$UNPARK solve boards | cut -f 4 | paste boards - | sed '1i board\tactions' >answers",
     1},
    {"the shell alone", "exec true", MOST_RUNS},
    {"solve one 6x6", "exec $UNPARK solve one", MOST_RUNS},
    {"solve the pack", "exec $UNPARK solve boards", 3},
    {"  as JSON", "exec $UNPARK solve --json boards", 3},
    {"  ten times over", "exec $UNPARK solve tenfold", 1},
    {"check it", "exec $UNPARK check answers", 3},
    {"hint it", "exec $UNPARK hint boards", 3},
    {"analyze it", "exec $UNPARK analyze boards", 3},
    {"parse it", "exec $UNPARK parse boards", 3},
    {"picture it", "exec $UNPARK picture boards", 3},
};

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static struct rusage run_script(const char *folder, const char *script)
{
    Buffer line = new_buffer();
    buffer_format(&line, "cd %s && exec >/dev/null && %s", folder, script);
    char *arguments[] = {"sh", "-c", (char *)string_of(&line), NULL};
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    ck_assert_int_eq(posix_spawnp(&child, "sh", NULL, NULL, arguments, environ), 0);
    ck_assert_int_eq(wait4(child, &status, 0, &usage), child);
    ck_assert_msg(status == 0, "failed: %s", script);
    return usage;
}

void time_commands(uint64_t seed)
{
    char folder[] = P_tmpdir "/unpark-bench-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(folder));
    setenv("SEED", say("%" PRIu64, seed).text, 1);
    printf("Seed %" PRIu64 ", medians in milliseconds\n%-28s %10s %10s\n", seed, "", "CPU",
           "clock");
    for (int i = 0; i < COUNT_OF(commands); i++) {
        double wall[MOST_RUNS], cpu[MOST_RUNS];
        for (int run = 0; run < commands[i].runs; run++) {
            const double start = seconds_on(CLOCK_MONOTONIC);
            const struct rusage usage = run_script(folder, commands[i].script);
            wall[run] = seconds_on(CLOCK_MONOTONIC) - start;
            cpu[run] = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
        }
        if (commands[i].name)
            printf("%-28s %10.1f %10.1f\n", commands[i].name,
                   median_of(cpu, commands[i].runs) * 1e3, median_of(wall, commands[i].runs) * 1e3);
    }
    run_script(folder, "rm -r \"$PWD\"");
}
