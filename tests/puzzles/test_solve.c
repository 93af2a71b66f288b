#include "puzzles/lot/solve.h"
#include "support/lots.h"
#include "support/naive.h"
#include "support/suite.h"

#include <string.h>

enum {
    FORWARD = 1 << ENGINE_FORWARD,
    BACKWARD = 1 << ENGINE_BACKWARD,
    LANDMARKS = 1 << ENGINE_LANDMARKS,
};

static const unsigned teams[] = {FORWARD, BACKWARD, LANDMARKS, BACKWARD | LANDMARKS, ALL_ENGINES};

static Budget budget = {.limit = 1 << 30};

/* Checks the plan, if there is one, and leaves its cost in `plan.count`. */
static LotAnswer solve_within(const Lot *lot, unsigned engines, Effort *effort)
{
    Arena arena = {.budget = effort->budget};
    LotAnswer answer = lot_solve_with(lot, engines, effort, &arena);
    ck_assert(answer.has_plan ? naive_replays(lot, answer.plan) : answer.outcome != OUTCOME_SOLVED);
    answer.plan = (Plan){.count = plan_cost(answer.plan, lot->metric)};
    arena_release_all(&arena);
    ck_assert_uint_eq(effort->budget->used, 0);
    return answer;
}

static LotAnswer solve(const Lot *lot, unsigned engines, uint64_t allowance)
{
    return solve_within(lot, engines, &(Effort){.budget = &budget, .allowance = allowance});
}

static bool is_true_of(LotAnswer answer, int optimum)
{
    if (optimum == NAIVE_UNSOLVABLE)
        return !answer.has_plan;
    if (answer.outcome == OUTCOME_SOLVED)
        return answer.lower_bound == optimum && (int)answer.plan.count == optimum;
    return answer.outcome == OUTCOME_LIMIT_REACHED && answer.lower_bound <= optimum;
}

START_TEST(every_engine_finds_the_naive_optimum)
{
    Random random = {_i};
    for (int deep = 0; deep < 2;) {
        int optimum = 0;
        const Lot lot = known_lot(&random, &optimum);
        deep += optimum >= 8;
        for (int i = 0; i < COUNT_OF(teams); i++) {
            const LotAnswer answer = solve(&lot, teams[i], teams[i] == LANDMARKS ? 300000 : 0);
            ck_assert(is_true_of(answer, optimum));
            ck_assert(answer.outcome != OUTCOME_LIMIT_REACHED || teams[i] == LANDMARKS);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_engine_finds_the_naive_optimum, 0, 20);
}
