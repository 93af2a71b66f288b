#include "puzzles/garage/plan/engines.h"

#include "puzzles/garage/plan/invariants.h"

static void *open_invariants(void *context)
{
    const GarageProblem *problem = context;
    Arena scratch = {.budget = problem->effort->budget};
    check_invariants(problem->garage, problem->garage->roads, &scratch, problem->answer);
    arena_release_all(&scratch);
    return NULL;
}

const Engine invariants_engine = {.open = open_invariants};

int invariants_share(const void *context)
{
    const GarageProblem *problem = context;
    return problem->garage->final && !problem->has_any && !problem->garage->drives;
}
