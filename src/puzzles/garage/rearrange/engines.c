#include "puzzles/garage/rearrange/engines.h"

#include "puzzles/garage/rearrange/meet.h"

static void *open_meet(void *context)
{
    const GarageProblem *problem = context;
    Arena scratch = {.budget = problem->effort->budget};
    solve_by_meeting(problem->garage, problem->garage->roads, problem->effort, &scratch, problem->answer->arena, problem->answer);
    arena_release_all(&scratch);
    return NULL;
}

const Engine meet_engine = {.open = open_meet};

int meet_share(const void *context)
{
    const GarageProblem *problem = context;
    return problem->garage->final && !problem->has_any && !problem->garage->drives;
}
