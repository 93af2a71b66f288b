#include "puzzles/garage/plan/engines.h"

#include "puzzles/garage/plan/planner.h"

enum {
    FIRST_WORK = 20000,
    FIRST_WORK_PER_SPOT = 200,
    WORK_GROWTH = 4,
    SMALL_CHANGE = 8, /* one spot in this many is wrong, or fewer */
};

/* A construction cannot be paused, so it is started again with more and more work. */
typedef struct {
    Planner planner;
    Construction next;
    bool has_other; /* the other way to rearrange is still to be tried */
    uint64_t work;
} Constructor;

static bool is_small_change(const Garage *garage)
{
    uint32_t wrong = 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        wrong += !garage_suits(garage->final[spot], garage->initial[spot]);
    return wrong <= garage->spot_count / SMALL_CHANGE;
}

static void *open_constructor(void *context)
{
    const GarageProblem *problem = context;
    const Garage *garage = problem->garage;
    Constructor *constructor = planner_open(problem, sizeof *constructor);
    if (!constructor)
        return NULL;
    const Feasibility feasibility = planner_decide(&constructor->planner);
    if (feasibility.is == INFEASIBLE)
        garage_prove_stuck(problem, feasibility.why, feasibility.spot);
    constructor->next = !garage->final            ? BY_FETCHING
                        : is_small_change(garage) ? BY_EXCHANGES
                                                  : BY_FILLING;
    constructor->has_other = garage->final != NULL;
    constructor->work = FIRST_WORK + FIRST_WORK_PER_SPOT * garage->spot_count;
    return constructor;
}

static bool run_constructor(void *state, uint64_t work)
{
    (void)work;
    Constructor *constructor = state;
    Planner *planner = &constructor->planner;
    const Construction other = constructor->next == BY_FILLING ? BY_EXCHANGES : BY_FILLING;
    const GaragePlan none = {0};
    const bool is_over = planner_finish(planner, none, constructor->next, constructor->work);
    const bool is_other_over =
        !constructor->has_other || planner_finish(planner, none, other, constructor->work / 2);
    if (is_over && planner->problem->answer->bounds.has_plan)
        return false;
    if (is_over)
        constructor->next = other;
    constructor->has_other = !is_over && !is_other_over;
    constructor->work *= WORK_GROWTH;
    return !is_over || !is_other_over;
}

const Engine construct_engine = {open_constructor, run_constructor, planner_close};

int construct_share(const void *context)
{
    const GarageProblem *problem = context;
    return problem->answer->bounds.has_plan ? 4 : 100;
}
