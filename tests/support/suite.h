/* Each test program is one file of Check tests, run by a shared main. */
#pragma once

#include <check.h>

/* Each program defines this, and adds its tests with tcase_add_test or tcase_add_loop_test. */
void add_tests(TCase *tests);

/* Returns the exit status. */
int run_tests(TCase *tests);

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
