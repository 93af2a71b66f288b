#include "suite.h"

/* Only there to end a hang: sanitizers on a busy machine are slow. */
enum { TIMEOUT_SECONDS = 240 };

int main(void)
{
    TCase *tests = tcase_create("tests");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    return run_tests(tests);
}
