#include "bench.h"
#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char usage[] =
    "Usage: ./dev bench                     every endpoint, on fresh inputs (SEED=N repeats them)\n"
    "       ./dev bench FILE [BASELINE]...  the boards of a file, beside other solvers\n"
    "\n"
    "Each line of FILE has a one-line board among its words, whose car A leaves on the right.\n"
    "A BASELINE is a shell command that reads such lines and prints \"MOVES STATES SECONDS\" for\n"
    "each, with MOVES -1 for unsolvable and -2 for gave up. ENGINES=backward,landmarks and the\n"
    "like time a choice of engines: forward, backward, blind, landmarks and best.\n";

static char **arguments;
static int argument_count;

START_TEST(benchmark)
{
    const char *seed = getenv("SEED");
    if (argument_count > 0)
        compare_on_file(arguments[0], arguments + 1, argument_count - 1);
    else
        time_workloads(seed ? strtoull(seed, NULL, 10) : (uint64_t)time(NULL));
}
END_TEST

int main(int argc, char **argv)
{
    if (argc > 1 && argv[1][0] == '-') {
        fputs(usage, stderr);
        return 2;
    }
    arguments = argv + 1;
    argument_count = argc - 1;
    setlinebuf(stdout);
    TCase *tests = tcase_create("bench");
    tcase_set_timeout(tests, 0);
    tcase_add_test(tests, benchmark);
    return run_tests(tests);
}
