#include "puzzles/lot/answer.h"

#include <string.h>

int plan_cost(Plan plan, Metric metric)
{
    if (metric == METRIC_MOVES)
        return (int)plan.count;
    int steps = 0;
    for (size_t i = 0; i < plan.count; i++)
        steps += slide_distance(plan.slides[i]);
    return steps;
}

void answer_raise_bound(LotAnswer *answer, const Lot *lot, int lower_bound)
{
    if (lower_bound > answer->lower_bound)
        answer->lower_bound = lower_bound;
    if (answer->has_plan && answer->lower_bound >= plan_cost(answer->plan, lot->metric)) {
        answer->lower_bound = plan_cost(answer->plan, lot->metric);
        answer->outcome = OUTCOME_SOLVED;
    }
}

bool answer_offer_plan(LotAnswer *answer, const Lot *lot, Plan plan)
{
    if (answer->has_plan && plan_cost(answer->plan, lot->metric) <= plan_cost(plan, lot->metric))
        return true;
    Slide *slides = arena_resize(answer->arena, answer->plan.slides, plan.count, sizeof *slides);
    if (!slides)
        return false;
    if (plan.count > 0)
        memcpy(slides, plan.slides, plan.count * sizeof *slides);
    answer->plan = (Plan){slides, plan.count};
    answer->has_plan = true;
    answer_raise_bound(answer, lot, 0);
    return true;
}

void answer_rule_out_the_rest(LotAnswer *answer, const Lot *lot)
{
    if (answer->has_plan) {
        answer_raise_bound(answer, lot, plan_cost(answer->plan, lot->metric));
    } else {
        answer->outcome = OUTCOME_UNSOLVABLE;
        answer->stuck.kind = STUCK_EXHAUSTED;
    }
}
