#include "puzzles/garage/answer.h"

#include <limits.h>
#include <string.h>

bool garage_offer_plan(const GarageProblem *problem, const GarageMove *moves, size_t count)
{
    GarageAnswer *answer = problem->answer;
    if (count > INT_MAX || !bounds_would_improve(&answer->bounds, (int)count))
        return true;
    if (!ARENA_RESIZE(answer->arena, answer->plan.moves, count))
        return effort_halt(problem->effort, HALT_MEMORY);
    if (count > 0)
        memcpy(answer->plan.moves, moves, count * sizeof *moves);
    answer->plan.count = count;
    bounds_add_plan(&answer->bounds, (int)count, problem->effort);
    return true;
}

void garage_raise_bound(const GarageProblem *problem, size_t lower_bound)
{
    bounds_raise(&problem->answer->bounds, lower_bound < INT_MAX ? (int)lower_bound : INT_MAX,
                 problem->effort);
}

void garage_rule_out_the_rest(const GarageProblem *problem)
{
    if (problem->answer->bounds.has_plan)
        garage_raise_bound(problem, problem->answer->plan.count);
    else
        garage_prove_stuck(problem, GARAGE_STUCK_EXHAUSTED, 0);
}

void garage_prove_stuck(const GarageProblem *problem, GarageStuck why, uint32_t spot)
{
    problem->answer->stuck = why;
    problem->answer->stuck_spot = spot;
    bounds_prove_unsolvable(&problem->answer->bounds, problem->effort);
}
