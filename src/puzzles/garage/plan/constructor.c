/* Decides the job, and builds a first plan in the way that suits it. */
#include "puzzles/garage/engines.h"

#include "puzzles/garage/plan/construct.h"
#include "puzzles/garage/plan/planner.h"

enum {
    WORK_PER_SPOT = 400, /* in a turn, to be worth the setting up that each begins with */
    TINY_GARAGE = 10,    /* spots */
    SMALL_CHANGE = 8,    /* one spot in this many is wrong, or fewer */
    ROOMY = 5,           /* one spot in this many is empty, or more */
    MOST_ATTEMPTS = 256,
};

typedef struct {
    Planner planner;
    Construction construction;
    Construction other_way; /* to rearrange */
    bool gives_way;         /* for one turn, in which a tiny rearrangement is mostly proven */
    bool is_second;         /* the way to rearrange that looked less promising */
    bool has_overflowed;    /* the first way grew too long */
    uint64_t work_spent;
} Constructor;

static void choose_ways(Constructor *constructor, const Garage *garage)
{
    constructor->construction = BY_FETCHING;
    if (!garage->final)
        return;
    const Construction for_all =
        has_long_stacks(&constructor->planner.draft) ? BY_STACKS : BY_FILLING;
    const bool is_small_change = count_wrong(garage) <= garage->spot_count / SMALL_CHANGE;
    constructor->construction = is_small_change ? BY_EXCHANGES : for_all;
    constructor->other_way = is_small_change ? for_all : BY_EXCHANGES;
    const bool is_roomy = ROOMY * constructor->planner.problem->empty_count >= garage->spot_count;
    if (is_roomy && for_all == BY_FILLING) {
        constructor->other_way = constructor->construction;
        constructor->construction = BY_PARKING;
    }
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
    constructor->gives_way = garage->final && garage->spot_count <= TINY_GARAGE;
    if (feasibility.is == FEASIBLE || (feasibility.is == FEASIBILITY_OPEN && !garage->final)) {
        draft_load(&constructor->planner.draft, garage->initial);
        choose_ways(constructor, garage);
        return constructor;
    }
    planner_close(constructor);
    return NULL;
}

/* A plan exists, but no reply could list it. Only drives could make it much shorter. */
static void give_up(const GarageProblem *problem)
{
    problem->answer->is_too_long = true;
    if (!garage_drives_far(problem))
        effort_halt(problem->effort, HALT_TOO_LARGE);
}

/* If the first way gave a plan, the second gets as much work as that took. */
static bool run_constructor(void *state, uint64_t work)
{
    Constructor *constructor = state;
    if (constructor->gives_way) {
        constructor->gives_way = false;
        return true;
    }
    Planner *planner = &constructor->planner;
    const GarageProblem *problem = planner->problem;
    const uint64_t before = problem->effort->work;
    const bool is_last = constructor->is_second && problem->answer->bounds.has_plan;
    work = is_last ? constructor->work_spent : work + WORK_PER_SPOT * problem->garage->spot_count;
    const bool is_paused = planner_construct(planner, constructor->construction, work);
    constructor->work_spent += problem->effort->work - before;
    if (is_paused)
        return !is_last;
    if (constructor->construction == BY_FETCHING) {
        /* Which of two like cars leaves decides where there is room for the next. */
        if (problem->answer->bounds.has_plan || ++planner->attempt == MOST_ATTEMPTS)
            return false;
        draft_load(&planner->draft, problem->garage->initial);
        return true;
    }
    const bool overflows = planner->draft.is_too_long && !problem->answer->bounds.has_plan;
    if (overflows && constructor->has_overflowed)
        give_up(problem);
    if (constructor->is_second)
        return false;
    constructor->has_overflowed = overflows;
    constructor->is_second = true;
    constructor->construction = constructor->other_way;
    draft_load(&planner->draft, problem->garage->initial);
    return true;
}

const Engine construct_engine = {open_constructor, run_constructor, planner_close};
