#include "bench.h"
#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char usage[] =
    "Usage: ./dev bench                     every endpoint, on fresh inputs (SEED=N repeats them)\n"
    "       ./dev bench FILE [BASELINE]...  the boards of a file, beside other solvers\n"
    "       ./dev bench commands            the command line and packs, on fresh files\n"
    "       ./dev bench tune                better settings for the lot's engines, on boards made\n"
    "                                       from SEED\n"
    "       ./dev bench garage [WORD]       the sets of fresh garages with WORD in their names, "
    "of\n"
    "                                       COUNT garages each at most\n"
    "       ./dev bench garage FILE [BASELINE]  lines of an optimum and then tiles, or a grid\n"
    "\n"
    "Each line of FILE has a one-line board among its words, with a car AA.\n"
    "A BASELINE is a shell command that reads such lines and prints \"MOVES STATES SECONDS\" for\n"
    "each, with MOVES -1 for unsolvable and -2 for gave up.\n"
    "\n"
    "  CONFIRM=COMMAND   times a solver that reads \"MOVES BOARD\" and prints \"yes\", \"no\" or\n"
    "                    \"unknown\" and its seconds, asked at each optimum and one below it\n"
    "  ENGINES=A,B       runs only these engines, named as in strategy.h but in lower case\n"
    "  SET=NAME=N,...    changes settings of strategy.h\n"
    "  ONLY_SEARCH=1     leaves out the requests to a server\n";

static char **arguments;
static int argument_count;

START_TEST(benchmark)
{
    const char *given = getenv("SEED");
    const uint64_t seed = given ? strtoull(given, NULL, 10) : (uint64_t)time(NULL);
    if (argument_count == 0)
        time_workloads(seed);
    else if (strcmp(arguments[0], "garage") == 0)
        time_garages(arguments + 1, argument_count - 1, seed);
    else if (strcmp(arguments[0], "commands") == 0)
        time_commands(seed);
    else if (strcmp(arguments[0], "tune") == 0)
        tune_settings(seed);
    else
        compare_on_file(arguments[0], arguments + 1, argument_count - 1);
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
