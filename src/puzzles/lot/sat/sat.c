#include "puzzles/lot/sat/sat.h"

#include "puzzles/lot/landmarks/finder.h"
#include "puzzles/lot/sat/formula.h"
#include "puzzles/lot/sat/totalizer.h"

#include <string.h>
#include <sys/param.h>

enum {
    /* One for each car, and one for each core. */
    MAX_LIMITS = LOT_MAX_CARS + MAX_EVENTS,
    /* The solver's work between two looks for a landmark. */
    LOOK_INTERVAL = 140000,
    /* Work for trying a core without one of its limits. */
    TRIAL_WORK = 160000,
    /* Shrinking a core that took more work to find costs more than it saves. */
    COSTLY_CORE = 1300000,
    HOPELESS_GAP = 20,
};

/* A car does not make its wildcard; or else, a totalizer counts no more than `most`. */
typedef struct {
    Literal is_kept;
    int car, most;
    Totalizer *totalizer;
} Limit;

typedef struct {
    LotProblem *problem;
    Effort *effort;
    Arena arena;
    Cdcl *cdcl;
    Formula *formula;

    uint64_t spent_in_all;
    int bound;
    Limit limits[MAX_LIMITS];
    size_t limit_count;

    /* While a core is being shrunk: its limits, of which the first `needed` are there to stay. */
    Literal core[MAX_LIMITS];
    size_t core_size, needed;

    Literal assumptions[MAX_LIMITS];
    uint64_t spent; /* on these assumptions */

    Finder finder;
    bool is_finding;
    uint64_t until_look;
    size_t shared_landmarks; /* how many of the problem's are in the formula */
} Sat;

static void assume(Sat *sat, size_t count)
{
    cdcl_assume(sat->cdcl, (Literals){sat->assumptions, count});
    sat->spent = 0;
}

/* The newest limits go first. */
static void assume_all_limits(Sat *sat)
{
    sat->core_size = 0;
    for (size_t i = 0; i < sat->limit_count; i++)
        sat->assumptions[i] = sat->limits[sat->limit_count - 1 - i].is_kept;
    assume(sat, sat->limit_count);
}

static void limit_car(Sat *sat, int car)
{
    sat->limits[sat->limit_count++] =
        (Limit){negated(formula_wildcard(sat->formula, car)), .car = car};
}

static void limit_count(Sat *sat, Totalizer *totalizer, int most)
{
    if (most < totalizer->size)
        sat->limits[sat->limit_count++] =
            (Limit){negated(totalizer_at_least(totalizer, most + 1, sat->cdcl)), .most = most,
                    .totalizer = totalizer};
}

static Limit remove_limit(Sat *sat, Literal is_kept)
{
    Limit *limit = sat->limits;
    while (limit->is_kept != is_kept)
        limit++;
    const Limit removed = *limit;
    memmove(limit, limit + 1, (sat->limits + --sat->limit_count - limit) * sizeof *limit);
    return removed;
}

/* Loosens each limit of the core by one, and allows just one of them to use that. False if there is
 * no room for it. */
static bool relax_core(Sat *sat)
{
    Literal *broken = sat->assumptions;
    for (size_t i = 0; i < sat->core_size; i++) {
        const Limit limit = remove_limit(sat, sat->core[i]);
        broken[i] = negated(limit.is_kept);
        if (limit.totalizer)
            limit_count(sat, limit.totalizer, limit.most + 1);
        else if (formula_extend(sat->formula, limit.car))
            limit_car(sat, limit.car);
        else
            return false;
    }
    cdcl_add(sat->cdcl, (Literals){broken, sat->core_size});
    Totalizer *totalizer = totalizer_of_each((Literals){broken, sat->core_size}, &sat->arena);
    if (!totalizer)
        return effort_halt(sat->effort, HALT_MEMORY);
    if (sat->limit_count == MAX_LIMITS)
        return false;
    limit_count(sat, totalizer, 1);
    assume_all_limits(sat);
    return true;
}

/* Small cores make the later ones far easier to find, so each limit is left out in turn. */
static bool shrink_core(Sat *sat)
{
    if (sat->needed == sat->core_size || sat->core_size == 1)
        return relax_core(sat);
    size_t count = 0;
    for (size_t i = 0; i < sat->core_size; i++)
        if (i != sat->needed)
            sat->assumptions[count++] = sat->core[i];
    assume(sat, count);
    return true;
}

static bool take_core(Sat *sat)
{
    if (sat->core_size == 0) {
        bounds_raise(&sat->problem->answer->bounds, ++sat->bound, sat->effort);
        sat->needed = sat->spent < COSTLY_CORE ? 0 : sat->limit_count;
        for (size_t i = 0; i < sat->limit_count; i++)
            sat->core[sat->core_size++] = sat->limits[i].is_kept;
    }
    size_t kept = 0, needed = 0;
    for (size_t i = 0; i < sat->core_size; i++)
        if (cdcl_is_in_core(sat->cdcl, sat->core[i])) {
            sat->core[kept++] = sat->core[i];
            needed += i < sat->needed;
        }
    sat->core_size = kept;
    sat->needed = needed;
    if (kept > 0)
        return problem_is_open(sat->problem) && shrink_core(sat);
    bounds_prove_unsolvable(&sat->problem->answer->bounds, sat->effort);
    return false;
}

static void offer_plan(Sat *sat)
{
    const Plan plan = formula_read_plan(sat->formula);
    if (plan.count > 0 && !answer_offer_plan(sat->problem->answer, sat->problem->lot, plan))
        effort_halt(sat->effort, HALT_MEMORY);
}

/* The solver is often deep in a part of the search that the pairs would rule out at a glance. Then
 * a landmark that none of the departures still possible there can hit tells it so for good. */
static void look_for_landmark(Sat *sat)
{
    const Departures possible = formula_possible_departures(sat->formula);
    sat->is_finding =
        finder_begin(&sat->finder, &possible, &possible) && !reach_has_goal(&sat->finder.by_given);
    sat->until_look = LOOK_INTERVAL;
}

static void find_landmark(Sat *sat)
{
    sat->is_finding = !finder_is_done(&sat->finder);
    if (sat->is_finding)
        finder_advance(&sat->finder);
    else
        formula_add_landmark(sat->formula, &sat->finder.landmark);
}

/* False to retire. */
static bool search(Sat *sat, uint64_t work)
{
    const bool is_trial = sat->core_size > 0;
    const uint64_t before = sat->effort->work;
    work = MIN(work, is_trial ? MIN(sat->until_look, TRIAL_WORK - sat->spent) : sat->until_look);
    const Verdict verdict = cdcl_solve(sat->cdcl, work);
    sat->spent += sat->effort->work - before;
    sat->until_look -= MIN(sat->until_look, sat->effort->work - before);
    if (verdict == UNSATISFIABLE)
        return take_core(sat);
    if (verdict == SATISFIABLE)
        offer_plan(sat);
    else if (sat->until_look == 0)
        look_for_landmark(sat);
    if (!is_trial || (verdict == UNDECIDED && sat->spent < TRIAL_WORK))
        return true;
    sat->needed++;
    return shrink_core(sat);
}

static bool run_sat(void *state, uint64_t work)
{
    Sat *sat = state;
    const LandmarkList *shared = sat->problem->landmarks;
    const uint64_t before = sat->effort->work;
    while (sat->effort->work - before < work && problem_is_open(sat->problem))
        if (shared && sat->shared_landmarks < shared->count)
            formula_add_landmark(sat->formula, &shared->items[sat->shared_landmarks++]);
        else if (sat->is_finding)
            find_landmark(sat);
        else if (!search(sat, work - (sat->effort->work - before)))
            return false;
    sat->spent_in_all += sat->effort->work - before;
    const int gap = sat->problem->answer->bounds.cost - sat->bound;
    sat->problem->sat_work_left = sat->spent_in_all << MAX(0, MIN(gap - 2, HOPELESS_GAP));
    return true;
}

static void close_sat(void *state)
{
    Sat *sat = state;
    cdcl_close(sat->cdcl);
    Arena arena = sat->arena;
    arena_release_all(&arena);
}

static void *open_sat(void *shared)
{
    LotProblem *problem = shared;
    Arena arena = {.budget = problem->effort->budget};
    Sat *sat = arena_take_zeroed(&arena, 1, sizeof *sat);
    if (!sat) {
        effort_halt(problem->effort, HALT_MEMORY);
        return NULL;
    }
    sat->problem = problem;
    sat->effort = problem->effort;
    sat->arena = arena;
    sat->cdcl = cdcl_open(sat->effort);
    sat->formula = sat->cdcl ? formula_open(problem->pairs, sat->cdcl, &sat->arena) : NULL;
    if (!sat->formula || !finder_open(&sat->finder, problem->pairs, &sat->arena)) {
        effort_halt(sat->effort, HALT_MEMORY);
        close_sat(sat);
        return NULL;
    }
    for (int car = 0; car < problem->lot->car_count; car++)
        limit_car(sat, car);
    assume_all_limits(sat);
    return sat;
}

const Engine sat_engine = {open_sat, run_sat, close_sat};
