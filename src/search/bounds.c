#include "search/bounds.h"

static void settle(Bounds *bounds, Effort *effort)
{
    if (!bounds->has_plan)
        return;
    if (bounds->outcome == OUTCOME_UNSOLVABLE || bounds->lower_bound > bounds->cost) {
        effort_fault(effort, bounds->outcome == OUTCOME_UNSOLVABLE
                                 ? "a puzzle with a plan was called unsolvable"
                                 : "a lower bound is above the cost of a plan");
        bounds->outcome = OUTCOME_LIMIT_REACHED;
    } else if (bounds->lower_bound == bounds->cost && effort->halt != HALT_FAULT) {
        bounds->outcome = OUTCOME_SOLVED;
    }
}

void bounds_raise(Bounds *bounds, int lower_bound, Effort *effort)
{
    if (lower_bound > bounds->lower_bound)
        bounds->lower_bound = lower_bound;
    settle(bounds, effort);
}

void bounds_add_plan(Bounds *bounds, int cost, Effort *effort)
{
    if (bounds_would_improve(bounds, cost))
        bounds->cost = cost;
    bounds->has_plan = true;
    settle(bounds, effort);
}

void bounds_prove_unsolvable(Bounds *bounds, Effort *effort)
{
    bounds->outcome = OUTCOME_UNSOLVABLE;
    settle(bounds, effort);
}
