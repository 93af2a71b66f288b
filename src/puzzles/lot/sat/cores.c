#include "puzzles/lot/sat/cores.h"

#include "puzzles/lot/landmarks/finder.h"
#include "puzzles/lot/sat/moves.h"
#include "puzzles/lot/sat/totalizer.h"

#include <string.h>
#include <sys/param.h>

enum {
    /* One for each car, and one for each core. */
    MAX_LIMITS = LOT_MAX_CARS + MAX_EVENTS,
    /* The solver's work between two looks for a landmark. */
    LOOK_INTERVAL = 140000,
    /* It grows by one for so much work in all, since each new landmark helps less. */
    WORK_PER_LONGER_INTERVAL = 700,
    /* Work for trying a core without one of its limits. */
    TRIAL_WORK = 160000,
    /* Shrinking a core that took more work to find costs more than it saves. */
    COSTLY_CORE = 1300000,
    MOST_DOUBLINGS = 20,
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
    MoveLists *lists;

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
} Cores;

static void assume(Cores *cores, size_t count)
{
    cdcl_assume(cores->cdcl, (Literals){cores->assumptions, count});
    cores->spent = 0;
}

/* The newest limits go first. */
static void assume_all_limits(Cores *cores)
{
    cores->core_size = 0;
    for (size_t i = 0; i < cores->limit_count; i++)
        cores->assumptions[i] = cores->limits[cores->limit_count - 1 - i].is_kept;
    assume(cores, cores->limit_count);
}

static void limit_car(Cores *cores, int car)
{
    cores->limits[cores->limit_count++] =
        (Limit){negated(moves_wildcard(cores->lists, car)), .car = car};
}

static void limit_count(Cores *cores, Totalizer *totalizer, int most)
{
    if (most < totalizer->size)
        cores->limits[cores->limit_count++] =
            (Limit){negated(totalizer_at_least(totalizer, most + 1, cores->cdcl)), .most = most,
                    .totalizer = totalizer};
}

static Limit remove_limit(Cores *cores, Literal is_kept)
{
    Limit *limit = cores->limits;
    while (limit->is_kept != is_kept)
        limit++;
    const Limit removed = *limit;
    memmove(limit, limit + 1, (cores->limits + --cores->limit_count - limit) * sizeof *limit);
    return removed;
}

/* Loosens each limit of the core by one, and allows just one of them to use that. False if there is
 * no room for it. */
static bool relax_core(Cores *cores)
{
    Literal *broken = cores->assumptions;
    for (size_t i = 0; i < cores->core_size; i++) {
        const Limit limit = remove_limit(cores, cores->core[i]);
        broken[i] = negated(limit.is_kept);
        if (limit.totalizer)
            limit_count(cores, limit.totalizer, limit.most + 1);
        else if (moves_extend(cores->lists, limit.car))
            limit_car(cores, limit.car);
        else
            return false;
    }
    cdcl_add(cores->cdcl, (Literals){broken, cores->core_size});
    Totalizer *totalizer = totalizer_of_each((Literals){broken, cores->core_size}, &cores->arena);
    if (!totalizer)
        return effort_halt(cores->effort, HALT_MEMORY);
    if (cores->limit_count == MAX_LIMITS)
        return false;
    limit_count(cores, totalizer, 1);
    assume_all_limits(cores);
    return true;
}

/* Small cores make the later ones far easier to find, so each limit is left out in turn. */
static bool shrink_core(Cores *cores)
{
    if (cores->needed == cores->core_size || cores->core_size == 1)
        return relax_core(cores);
    size_t count = 0;
    for (size_t i = 0; i < cores->core_size; i++)
        if (i != cores->needed)
            cores->assumptions[count++] = cores->core[i];
    assume(cores, count);
    return true;
}

static bool take_core(Cores *cores)
{
    if (cores->core_size == 0) {
        bounds_raise(&cores->problem->answer->bounds, ++cores->bound, cores->effort);
        cores->needed = cores->spent < COSTLY_CORE ? 0 : cores->limit_count;
        for (size_t i = 0; i < cores->limit_count; i++)
            cores->core[cores->core_size++] = cores->limits[i].is_kept;
    }
    size_t kept = 0, needed = 0;
    for (size_t i = 0; i < cores->core_size; i++)
        if (cdcl_is_in_core(cores->cdcl, cores->core[i])) {
            cores->core[kept++] = cores->core[i];
            needed += i < cores->needed;
        }
    cores->core_size = kept;
    cores->needed = needed;
    if (kept > 0)
        return problem_is_open(cores->problem) && shrink_core(cores);
    bounds_prove_unsolvable(&cores->problem->answer->bounds, cores->effort);
    return false;
}

static void offer_plan(Cores *cores)
{
    const Plan plan = moves_read_plan(cores->lists);
    if (plan.count > 0 && !answer_offer_plan(cores->problem->answer, cores->problem->lot, plan))
        effort_halt(cores->effort, HALT_MEMORY);
}

/* The solver is often deep in a part of the search that the pairs would rule out at a glance. Then
 * a landmark that none of the departures still possible there can hit tells it so for good. */
static void look_for_landmark(Cores *cores)
{
    const Departures possible = moves_possible_departures(cores->lists);
    cores->is_finding = finder_begin(&cores->finder, &possible, &possible) &&
                        !reach_has_goal(&cores->finder.by_given);
    cores->until_look = LOOK_INTERVAL + cores->spent_in_all / WORK_PER_LONGER_INTERVAL;
}

static void find_landmark(Cores *cores)
{
    cores->is_finding = !finder_is_done(&cores->finder);
    if (cores->is_finding)
        finder_advance(&cores->finder);
    else if (!landmark_list_add(cores->problem->landmarks, &cores->finder.landmark))
        effort_halt(cores->effort, HALT_MEMORY);
}

/* False to retire. */
static bool search(Cores *cores, uint64_t work)
{
    const bool is_trial = cores->core_size > 0;
    const uint64_t before = cores->effort->work;
    work =
        MIN(work, is_trial ? MIN(cores->until_look, TRIAL_WORK - cores->spent) : cores->until_look);
    const Verdict verdict = cdcl_solve(cores->cdcl, work);
    cores->spent += cores->effort->work - before;
    cores->until_look -= MIN(cores->until_look, cores->effort->work - before);
    if (verdict == UNSATISFIABLE)
        return take_core(cores);
    if (verdict == SATISFIABLE)
        offer_plan(cores);
    else if (cores->until_look == 0)
        look_for_landmark(cores);
    if (!is_trial || (verdict == UNDECIDED && cores->spent < TRIAL_WORK))
        return true;
    cores->needed++;
    return shrink_core(cores);
}

/* Each core doubles the work. The next is under way, and the best plan is often one too dear. */
static uint64_t forecast(const Cores *cores)
{
    const int doublings = cores->problem->answer->bounds.cost - cores->bound - 2;
    return cores->spent_in_all << MAX(0, MIN(doublings, MOST_DOUBLINGS));
}

static bool run_cores(void *state, uint64_t work)
{
    Cores *cores = state;
    const LandmarkList *shared = cores->problem->landmarks;
    const uint64_t before = cores->effort->work;
    while (cores->effort->work - before < work && problem_is_open(cores->problem))
        if (cores->shared_landmarks < shared->count)
            moves_add_landmark(cores->lists, &shared->items[cores->shared_landmarks++]);
        else if (cores->is_finding)
            find_landmark(cores);
        else if (!search(cores, work - (cores->effort->work - before)))
            return false;
    cores->spent_in_all += cores->effort->work - before;
    cores->problem->cores_forecast = forecast(cores);
    return true;
}

static void close_cores(void *state)
{
    Cores *cores = state;
    cdcl_close(cores->cdcl);
    arena_release_all(&cores->arena);
}

static void *open_cores(void *shared)
{
    LotProblem *problem = shared;
    Cores *cores = EFFORT_NEW_STATE(problem->effort, Cores);
    if (!cores)
        return NULL;
    cores->problem = problem;
    cores->effort = problem->effort;
    cores->cdcl = cdcl_open(MAX_EVENTS, cores->effort);
    cores->lists = cores->cdcl ? moves_open(problem->pairs, cores->cdcl, &cores->arena) : NULL;
    if (!cores->lists || !finder_open(&cores->finder, problem->pairs, &cores->arena)) {
        effort_halt(cores->effort, HALT_MEMORY);
        close_cores(cores);
        return NULL;
    }
    for (int car = 0; car < problem->lot->car_count; car++)
        limit_car(cores, car);
    assume_all_limits(cores);
    return cores;
}

const Engine cores_engine = {open_cores, run_cores, close_cores};
