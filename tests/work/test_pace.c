#include "search/effort.h"
#include "support/suite.h"
#include "work/machine.h"
#include "work/pace.h"

/* A busy machine only makes the share smaller. */
START_TEST(a_thread_that_rests_stays_under_the_quota)
{
    const double quota = 0.2;
    pace_init(quota);
    const int64_t wall_ns = monotonic_ns();
    const int64_t cpu_ns = process_cpu_ns();
    while (process_cpu_ns() - cpu_ns < 100 * NS_PER_MS)
        pace_rest();
    ck_assert_double_lt((double)(process_cpu_ns() - cpu_ns) / (double)(monotonic_ns() - wall_ns),
                        quota);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_thread_that_rests_stays_under_the_quota);
}
