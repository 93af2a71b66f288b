/* Which engines a garage gets, and their shares of the work. */
#include "puzzles/garage/engines.h"

#include <string.h>

enum {
    FULL_SHARE = 100,
    PROOF_SHARE = 40,
    SMALL_GARAGE = 20, /* spots; here a proof is likely, whatever the cars must do */
};

static int always(const void *problem)
{
    (void)problem;
    return FULL_SHARE;
}

/* The moves between the bounds, or -1 while there is no plan. */
static int gap_of(const GarageProblem *problem)
{
    const Bounds *bounds = &problem->answer->bounds;
    return bounds->has_plan ? bounds->cost - bounds->lower_bound : -1;
}

/* ---- Plans ---- */

/* Where the searches have not soon found a plan, they are unlikely to. A plan within a detour of
 * the bound, as in a hint, is beyond any construction. */
static int construct_share(const void *context)
{
    enum { DETOUR = 2, SOON = 5000000 };
    const GarageProblem *problem = context;
    const int gap = gap_of(problem);
    if (gap < 0)
        return problem->effort->work < SOON ? FULL_SHARE : 10 * FULL_SHARE;
    return gap > DETOUR ? 4 : 0;
}

static int widening_share(const void *context)
{
    enum {
        QUICK_PROOF = 200000, /* work, within which most small garages are proven */
        NARROW_GAP = 60,      /* within which a proof may still come */
    };
    const GarageProblem *problem = context;
    if (problem->garage->spot_count <= SMALL_GARAGE)
        return problem->effort->work < QUICK_PROOF ? 0 : 1;
    return gap_of(problem) > NARROW_GAP ? FULL_SHARE : 10;
}

/* ---- Rearranging ---- */

/* Where no proof is in sight, the time is better spent on the plan. */
static int proof_share(const GarageProblem *problem)
{
    enum { FAIR_TRIAL = 20000000, HOPELESS_GAP = 12 };
    const bool is_hopeless = problem->garage->spot_count > SMALL_GARAGE &&
                             problem->effort->work > FAIR_TRIAL && gap_of(problem) > HOPELESS_GAP;
    return is_hopeless ? PROOF_SHARE / 5 : PROOF_SHARE;
}

static int direct_share(const void *context)
{
    enum { FEWEST_EMPTY = 4 };
    const GarageProblem *problem = context;
    return garage_drives_far(problem) || problem->empty_count < FEWEST_EMPTY ? 0 : PROOF_SHARE / 2;
}

static int deepening_share(const void *problem)
{
    return garage_drives_far(problem) ? 0 : proof_share(problem);
}

static int local_share(const void *context)
{
    const GarageProblem *problem = context;
    return problem->has_any || problem->garage->spot_count <= SMALL_GARAGE
               ? 0
               : 2 * deepening_share(problem);
}

static int driving_share(const void *problem)
{
    return garage_drives_far(problem) ? proof_share(problem) : 0;
}

/* With few kinds the arrangements are few, and distances say little. With few circuits plans are
 * long, and most of the paths that a depth-first search tries lead nowhere. */
static int meet_share(const void *context)
{
    enum { MOST_SPOTS = 1024 };
    const GarageProblem *problem = context;
    const Garage *garage = problem->garage;
    const bool has_few_kinds = 2 * garage->kind_count <= garage->spot_count - problem->empty_count;
    const bool has_few_circuits = 3 * garage->roads->lane_count <= 4 * garage->spot_count;
    if (garage->spot_count > MOST_SPOTS)
        return 0;
    return garage_drives_far(problem) || has_few_kinds || has_few_circuits ? proof_share(problem)
                                                                           : 2;
}

/* ---- Retrieving ---- */

/* One car that steps is nearly always settled by its routes. */
static int best_first_share(const void *context)
{
    const Garage *garage = ((const GarageProblem *)context)->garage;
    return garage->drives || garage->wanted_count > 1 ? FULL_SHARE : 10;
}

static int relaxed_share(const void *context)
{
    return ((const GarageProblem *)context)->garage->drives ? FULL_SHARE : 0;
}

static int retrieval_beam_share(const void *context)
{
    enum { STEPS_GAP = 12, DRIVES_GAP = 2 }; /* within which a proof is likely */
    const GarageProblem *problem = context;
    const int gap = gap_of(problem);
    if (gap < 0)
        return 0;
    if (problem->garage->drives)
        return gap > DRIVES_GAP ? FULL_SHARE : FULL_SHARE / 2;
    return gap > STEPS_GAP ? FULL_SHARE : 10;
}

/* ---- Taking turns ---- */

static const EngineRow rearranging[] = {
    {&routes_engine, always},
    {&construct_engine, construct_share},
    {&widening_engine, widening_share},
    {&direct_engine, direct_share},
    {&deepening_engine, deepening_share},
    {&local_engine, local_share},
    {&driving_engine, driving_share},
    {&meet_engine, meet_share},
};

static const EngineRow retrieving[] = {
    {&routes_engine, always},
    {&construct_engine, construct_share},
    {&best_first_engine, best_first_share},
    {&relaxed_engine, relaxed_share},
    {&retrieval_beam_engine, retrieval_beam_share},
};

static const EngineRow by_breadth[] = {
    {&construct_engine, construct_share},
    {&meet_alone_engine, always},
};

#define TAKE_TURNS(rows, problem)                                                                  \
    portfolio_solve(rows, sizeof(rows) / sizeof *(rows), problem, &(problem)->answer->bounds,      \
                    (problem)->effort)

void engines_solve(GarageProblem *problem)
{
    if (problem->garage->final)
        TAKE_TURNS(rearranging, problem);
    else
        TAKE_TURNS(retrieving, problem);
}

void engines_solve_by_breadth(GarageProblem *problem)
{
    TAKE_TURNS(by_breadth, problem);
}

void *engine_keep(const void *state, size_t size, Arena *arena, Effort *effort)
{
    void *kept = arena_take(arena, 1, size);
    if (!arena->failed)
        return memcpy(kept, state, size);
    arena_release_all(arena);
    effort_halt(effort, HALT_MEMORY);
    return NULL;
}
