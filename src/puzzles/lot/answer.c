#include "puzzles/lot/answer.h"

#include "puzzles/lot/order.h"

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

bool plan_moves(Plan plan, int car)
{
    for (size_t i = 0; i < plan.count; i++)
        if (plan.slides[i].car == car)
            return true;
    return false;
}

bool answer_offer_plan(LotAnswer *answer, const Lot *lot, Plan plan)
{
    const int cost = plan_cost(plan, lot->metric);
    if (!bounds_would_improve(&answer->bounds, cost))
        return true;
    Slide *slides = arena_resize(answer->arena, answer->plan.slides, plan.count, sizeof *slides);
    if (!slides)
        return false;
    if (plan.count > 0)
        memcpy(slides, plan.slides, plan.count * sizeof *slides);
    answer->plan = (Plan){slides, plan.count};
    bounds_add_plan(&answer->bounds, cost, answer->effort);
    return true;
}

void answer_rule_out_the_rest(LotAnswer *answer)
{
    if (answer->bounds.has_plan)
        bounds_raise(&answer->bounds, answer->bounds.cost, answer->effort);
    else
        bounds_prove_unsolvable(&answer->bounds, answer->effort);
}

void answer_finish(LotAnswer *answer, const Lot *lot)
{
    Plan *plan = &answer->plan;
    if (answer->bounds.has_plan) {
        order_plan(lot, plan);
        const int cost = plan_cost(*plan, lot->metric);
        if (!lot_replay(lot, plan->slides, plan->count).is_solved)
            effort_fault(answer->effort, "a lot's plan does not solve it");
        else if (cost < answer->bounds.lower_bound || cost > answer->bounds.cost)
            effort_fault(answer->effort, "a lot's plan costs less or more than its bounds");
        answer->bounds.cost = cost;
    }
    if (answer->effort->halt == HALT_FAULT)
        *answer = (LotAnswer){.arena = answer->arena, .effort = answer->effort};
}
