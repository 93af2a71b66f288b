#include "puzzles/garage/plan/engines.h"

#include "puzzles/garage/answer.h"

enum {
    SMALL_GARAGE = 20,    /* spots; here a proof is near, and needs no plan to start from */
    QUICK_PROOF = 200000, /* work, within which most of those have it */
    NARROW_GAP = 60,      /* moves between the bounds, within which a proof may still come */
};

int construct_share(const void *context)
{
    const GarageProblem *problem = context;
    return problem->answer->bounds.has_plan ? 4 : 100;
}

int widening_share(const void *context)
{
    const GarageProblem *problem = context;
    const Bounds *bounds = &problem->answer->bounds;
    if (!problem->garage->final)
        return 0;
    if (problem->garage->spot_count <= SMALL_GARAGE)
        return problem->effort->work < QUICK_PROOF ? 0 : 1;
    return bounds->has_plan && bounds->cost - bounds->lower_bound > NARROW_GAP ? 100 : 10;
}

int windows_share(const void *context)
{
    const GarageProblem *problem = context;
    if (!problem->answer->bounds.has_plan || problem->garage->spot_count <= SMALL_GARAGE)
        return 0;
    return problem->garage->final ? widening_share(problem) / 3 : 2;
}
