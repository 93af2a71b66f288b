/* No engine wins on every lot, and none can tell in advance, so they take turns on one answer.
 * Turns are counts of work, never of time, so the same lot always gets the same solution. */
#include "puzzles/lot/solve.h"

#include "puzzles/lot/backward/backward.h"
#include "puzzles/lot/best/best.h"
#include "puzzles/lot/forward/forward.h"
#include "puzzles/lot/hitting/hitting.h"
#include "puzzles/lot/sat/cores.h"
#include "puzzles/lot/sat/improve.h"
#include "puzzles/lot/solver.h"
#include "puzzles/lot/sublot.h"

#include <limits.h>
#include <sys/param.h>

static bool is_small(const LotProblem *problem)
{
    return problem->placements->words <= 2;
}

static uint64_t work_spent(const LotProblem *problem)
{
    return problem->effort->work - problem->work_before;
}

/* Halves for each move by which an engine's own bound is behind the answer's. */
static int by_lead(const LotProblem *problem, int own_bound, int share)
{
    const int behind = problem->answer->bounds.lower_bound - own_bound;
    return MAX(1, share >> MIN(behind, CHAR_BIT));
}

/* The landmarks have stalled, or are too many for their own engine to make much more of. */
static bool is_hard(const LotProblem *problem)
{
    const Strategy *strategy = problem->strategy;
    return problem->landmarks_have_stalled ||
           problem->landmarks->count >= (size_t)strategy->landmarks_until_hard ||
           !(strategy->engines >> ENGINE_LANDMARKS & 1);
}

/* A reply at a limit should hold a solution, and not one far above the bound. */
static int share_of_best(const void *shared)
{
    const LotProblem *problem = shared;
    const Strategy *strategy = problem->strategy;
    const Bounds *bounds = &problem->answer->bounds;
    if (!bounds->has_plan)
        return problem->work_without_plan < (uint64_t)strategy->long_without_plan
                   ? strategy->best_without_plan
                   : strategy->best_long_without_plan;
    return is_hard(problem) ? strategy->best_hard : strategy->best_with_plan;
}

/* Once it has a bound of its own, that shows how well it suits the lot. */
static int share_of_backward(const void *shared)
{
    const LotProblem *problem = shared;
    const Strategy *strategy = problem->strategy;
    if (problem->backward_bound == 0)
        return is_small(problem)  ? strategy->backward_small
               : is_hard(problem) ? strategy->backward_hard
                                  : strategy->backward_large;
    return by_lead(problem, problem->backward_bound,
                   is_small(problem) ? strategy->backward_leading_small
                                     : strategy->backward_leading);
}

static int share_of_landmarks(const void *shared)
{
    const LotProblem *problem = shared;
    const Strategy *strategy = problem->strategy;
    return is_hard(problem)
               ? by_lead(problem, problem->landmarks_bound, strategy->landmarks_leading)
               : strategy->landmarks_easy;
}

/* It hopes to finish if that would take only a few times what all have spent so far. */
static int share_of_forward(const void *shared)
{
    const LotProblem *problem = shared;
    const Strategy *strategy = problem->strategy;
    return forward_work_left(problem) / strategy->forward_hope < work_spent(problem)
               ? strategy->forward_hopeful
               : strategy->forward_hopeless;
}

static int share_of_sublot(const void *shared)
{
    const LotProblem *problem = shared;
    return is_hard(problem) ? problem->strategy->sublot_hard : 0;
}

/* The landmarks settle most lots sooner by themselves. The longer the others fail, the likelier it
 * is that clause learning will have to do it, by whichever formula expects to need less work. */
static int share_of_clause_learning(const LotProblem *problem, bool is_favourite)
{
    const Strategy *strategy = problem->strategy;
    const uint64_t spent = work_spent(problem);
    if (!is_hard(problem))
        return 0;
    if (is_small(problem) && spent < (uint64_t)strategy->long_search)
        return is_favourite ? strategy->sat_hard_small : 1;
    if (spent < (uint64_t)strategy->very_long_search)
        return is_favourite ? strategy->sat_hard : strategy->sat_second;
    return is_favourite && problem->answer->bounds.has_plan ? strategy->sat_very_long
                                                            : strategy->sat_second;
}

static bool are_rounds_favourite(const LotProblem *problem)
{
    return problem->rounds_forecast > 0 && problem->rounds_forecast < problem->cores_forecast;
}

static int share_of_cores(const void *shared)
{
    return share_of_clause_learning(shared, !are_rounds_favourite(shared));
}

static int share_of_rounds(const void *shared)
{
    const LotProblem *problem = shared;
    const Bounds *bounds = &problem->answer->bounds;
    return bounds->has_plan && bounds->cost <= DEAREST_TO_IMPROVE
               ? share_of_clause_learning(problem, are_rounds_favourite(problem))
               : 0;
}

static const EngineRow rows[ENGINES] = {
    [ENGINE_BEST] = {&best_engine, share_of_best},
    [ENGINE_BACKWARD] = {&backward_engine, share_of_backward},
    [ENGINE_LANDMARKS] = {&landmark_engine, share_of_landmarks},
    [ENGINE_FORWARD] = {&forward_engine, share_of_forward},
    [ENGINE_SUBLOT] = {&sublot_engine, share_of_sublot},
    [ENGINE_CORES] = {&cores_engine, share_of_cores},
    [ENGINE_ROUNDS] = {&rounds_engine, share_of_rounds},
};

#define AS_VALUE(name, value) .name = (value),
const Strategy lot_strategy = {rows, ALL_ENGINES, LOT_SETTINGS(AS_VALUE)};

static LotAnswer solve(const Lot *lot, const Strategy *strategy, LotAnswer answer)
{
    Solver solver;
    solver_open(&solver, lot, strategy, &answer);
    solver_run(&solver, UINT64_MAX);
    solver_close(&solver);
    answer_finish(&answer, lot);
    return answer;
}

LotAnswer lot_solve_by(const Lot *lot, const Strategy *strategy, Effort *effort, Arena *arena)
{
    return solve(lot, strategy, (LotAnswer){.arena = arena, .effort = effort});
}

LotAnswer lot_solve_with(const Lot *lot, unsigned engines, Effort *effort, Arena *arena)
{
    Strategy strategy = lot_strategy;
    strategy.engines = engines;
    return lot_solve_by(lot, &strategy, effort, arena);
}

LotAnswer lot_solve(const Lot *lot, Effort *effort, Arena *arena)
{
    return lot_solve_by(lot, &lot_strategy, effort, arena);
}

LotAnswer lot_solve_from(const Lot *lot, Plan known, Effort *effort, Arena *arena)
{
    LotAnswer answer = {.arena = arena, .effort = effort};
    if (!answer_offer_plan(&answer, lot, known))
        effort_halt(effort, HALT_MEMORY);
    return solve(lot, &lot_strategy, answer);
}
