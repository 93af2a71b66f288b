#include "puzzles/garage/rearrange/engines.h"

#include "puzzles/garage/rearrange/estimate.h"

enum {
    FULL_SHARE = 40,
    FAIR_TRIAL = 20000000, /* work */
    HOPELESS_GAP = 12,
    DIRECT_MIN_EMPTY = 4,
    MEET_MAX_SPOTS = 1024,
};

/* Where no proof is in sight, the time is better spent on the plan. */
static int search_share(const GarageProblem *problem)
{
    const Bounds *bounds = &problem->answer->bounds;
    const bool is_hopeless = problem->garage->spot_count > SMALL_GARAGE &&
                             problem->effort->work > FAIR_TRIAL && bounds->has_plan &&
                             bounds->cost - bounds->lower_bound > HOPELESS_GAP;
    return is_hopeless ? FULL_SHARE / 5 : FULL_SHARE;
}

/* Then the arrangements are few, many paths lead to each, and distances say little. */
static bool has_few_kinds(const GarageProblem *problem)
{
    return 2 * problem->garage->kind_count <= problem->garage->spot_count - problem->empty_count;
}

/* Then plans are long, and most of the paths that a depth-first search tries lead nowhere. */
static bool has_few_circuits(const Roads *roads)
{
    return 3 * roads->lane_count <= 4 * roads->spot_count;
}

int direct_share(const void *context)
{
    const GarageProblem *problem = context;
    return garage_drives_far(problem) || problem->empty_count < DIRECT_MIN_EMPTY ? 0
                                                                                 : FULL_SHARE / 2;
}

int deepening_share(const void *context)
{
    return garage_drives_far(context) ? 0 : search_share(context);
}

int local_share(const void *context)
{
    const GarageProblem *problem = context;
    return garage_drives_far(problem) || problem->has_any ||
                   problem->garage->spot_count <= SMALL_GARAGE
               ? 0
               : 2 * search_share(problem);
}

int driving_share(const void *context)
{
    return garage_drives_far(context) ? search_share(context) : 0;
}

int meet_share(const void *context)
{
    const GarageProblem *problem = context;
    if (problem->garage->spot_count > MEET_MAX_SPOTS)
        return 0;
    return garage_drives_far(problem) || has_few_kinds(problem) ||
                   has_few_circuits(problem->garage->roads)
               ? search_share(problem)
               : 2;
}
