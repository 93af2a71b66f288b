#include "suite.h"

#include <errno.h>
#include <stdlib.h>

/* Only there to end a hang: sanitizers on a busy machine are slow. */
enum { TIMEOUT_SECONDS = 240 };

int main(void)
{
    TCase *tests = tcase_create("tests");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    Suite *suite = suite_create(program_invocation_short_name);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
