#include "search/portfolio.h"
#include "support/suite.h"

/* Each engine only spends what it is given, and the first raises the bound when it has had enough.
 */
typedef struct {
    Effort effort;
    Bounds bounds;
    uint64_t spent[2], waits_for;
    int open;
} Race;

static void *open_engine(void *race)
{
    ((Race *)race)->open++;
    return race;
}

static void close_engine(void *race)
{
    ((Race *)race)->open--;
}

static bool run_first(void *state, uint64_t work)
{
    Race *race = state;
    race->spent[0] += work;
    if (race->spent[0] > 100000000)
        bounds_prove_unsolvable(&race->bounds, &race->effort);
    return effort_spend(&race->effort, work);
}

static bool run_second(void *state, uint64_t work)
{
    Race *race = state;
    race->spent[1] += work;
    return effort_spend(&race->effort, work);
}

static int share_of_first(const void *race)
{
    (void)race;
    return 1;
}

static int share_of_second(const void *shared)
{
    const Race *race = shared;
    return race->spent[0] >= race->waits_for ? 4 : 0;
}

START_TEST(work_follows_the_shares_and_a_wait_is_not_made_up)
{
    const Engine first = {open_engine, run_first, close_engine};
    const Engine second = {open_engine, run_second, close_engine};
    const EngineRow rows[] = {{&first, share_of_first}, {&second, share_of_second}};
    Race race = {.waits_for = (uint64_t)_i * 50000000};
    portfolio_solve(rows, 2, &race, &race.bounds, &race.effort);
    ck_assert_int_eq(race.bounds.outcome, OUTCOME_UNSOLVABLE);
    ck_assert_int_eq(race.open, 0);
    ck_assert_double_eq_tol((double)race.spent[1] / (double)(race.spent[0] - race.waits_for), 4,
                            0.8);
}
END_TEST

START_TEST(bounds_that_meet_are_solved_and_bounds_that_cross_are_a_fault)
{
    Effort effort = {0};
    Bounds bounds = {0};
    bounds_add_plan(&bounds, 5, &effort);
    bounds_raise(&bounds, 4 + _i, &effort);
    ck_assert_int_eq(bounds.outcome, _i == 1 ? OUTCOME_SOLVED : OUTCOME_LIMIT_REACHED);
    ck_assert_int_eq(effort.halt, _i == 2 ? HALT_FAULT : HALT_NONE);
}
END_TEST

START_TEST(unsolvable_beside_a_plan_is_a_fault)
{
    Effort effort = {0};
    Bounds bounds = {0};
    bounds_add_plan(&bounds, 5, &effort);
    bounds_prove_unsolvable(&bounds, &effort);
    ck_assert_int_eq(bounds.outcome, OUTCOME_LIMIT_REACHED);
    ck_assert_int_eq(effort.halt, HALT_FAULT);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, work_follows_the_shares_and_a_wait_is_not_made_up, 0, 2);
    tcase_add_loop_test(tests, bounds_that_meet_are_solved_and_bounds_that_cross_are_a_fault, 0, 3);
    tcase_add_test(tests, unsolvable_beside_a_plan_is_a_fault);
}
