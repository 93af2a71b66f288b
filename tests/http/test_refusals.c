#include "http/work/refusals.h"
#include "support/suite.h"

enum { COUNT = 1000 };

static int released;

static void count_release(Task *task)
{
    (void)task;
    released++;
}

static int released_by(Refusals *refusals, int64_t ms)
{
    refusals_release(refusals, ms * NS_PER_MS);
    return released;
}

START_TEST(a_burst_is_refused_at_once_and_a_flood_steadily_within_a_second)
{
    static Task tasks[COUNT];
    static atomic_bool stop;
    Refusals refusals;
    refusals_init(&refusals, 4);
    for (int i = 0; i < COUNT; i++) {
        tasks[i] = (Task){
            .on_done = count_release, .stop = &stop, .deadline_ns = INT64_MAX, .solve_ns = 2500000};
        refusals_add(&refusals, &tasks[i], 0);
    }
    ck_assert_int_eq(released_by(&refusals, 0), 400);
    ck_assert_int_eq(released_by(&refusals, 500), 500);
    ck_assert_int_eq(released_by(&refusals, 1000), COUNT);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_burst_is_refused_at_once_and_a_flood_steadily_within_a_second);
}
