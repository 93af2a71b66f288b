#include "puzzles/garage/plan/engines.h"

enum {
    QUICK_PROOF = 200000, /* work, within which most small garages are proven */
    DETOUR = 2, /* moves; a plan this near the bound, as in a hint, is beyond any construction */
    NARROW_GAP = 60, /* moves between the bounds, within which a proof may still come */
};

int construct_share(const void *context)
{
    const Bounds *bounds = &((const GarageProblem *)context)->answer->bounds;
    if (!bounds->has_plan)
        return 100;
    return bounds->cost - bounds->lower_bound > DETOUR ? 4 : 0;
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
