#include "search/effort.h"
#include "support/suite.h"

START_TEST(a_past_deadline_halts_at_the_first_spend)
{
    Effort effort = {.deadline_ns = monotonic_ns()};
    ck_assert(!effort_spend(&effort, 1));
    ck_assert_int_eq(effort.halt, HALT_TIME);
}
END_TEST

START_TEST(the_stop_flag_is_seen_within_a_bounded_amount_of_work)
{
    atomic_bool stop = false;
    Effort effort = {.stop = &stop};
    ck_assert(effort_spend(&effort, 1));
    stop = true;
    ck_assert(!effort_spend(&effort, 10000));
    ck_assert_int_eq(effort.halt, HALT_TIME);
}
END_TEST

START_TEST(the_first_cause_of_a_halt_stays)
{
    Effort effort = {.allowance = 100000};
    ck_assert(effort_spend(&effort, 100000));
    ck_assert(!effort_spend(&effort, 10000));
    effort_halt(&effort, HALT_MEMORY);
    ck_assert(!effort_spend(&effort, 0));
    ck_assert_int_eq(effort.halt, HALT_ALLOWANCE);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_past_deadline_halts_at_the_first_spend);
    tcase_add_test(tests, the_stop_flag_is_seen_within_a_bounded_amount_of_work);
    tcase_add_test(tests, the_first_cause_of_a_halt_stays);
}
