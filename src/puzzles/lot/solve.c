/* No engine wins on every lot, and none can tell in advance, so they take turns on one answer.
 * Turns are counts of work, never of time, so the same lot always gets the same solution. */
#include "puzzles/lot/solve.h"

#include "puzzles/lot/backward/backward.h"
#include "puzzles/lot/best/best.h"
#include "puzzles/lot/forward/forward.h"
#include "puzzles/lot/landmarks/landmarks.h"
#include "puzzles/lot/sat/sat.h"
#include "puzzles/lot/solver.h"
#include "puzzles/lot/sublot.h"

static bool is_small(const LotProblem *problem)
{
    return problem->placements->words <= 2;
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
    return problem->landmarks_have_stalled || bounds->cost * 4 > bounds->lower_bound * 5
               ? strategy->best_far_from_bound
               : strategy->best_near_bound;
}

static int share_of_backward(const void *shared)
{
    const LotProblem *problem = shared;
    const Strategy *strategy = problem->strategy;
    return problem->landmarks_have_stalled ? strategy->backward_stalled
           : is_small(problem)             ? strategy->backward_small
                                           : strategy->backward_large;
}

static int share_of_landmarks(const void *shared)
{
    const LotProblem *problem = shared;
    const Strategy *strategy = problem->strategy;
    return problem->landmarks_have_stalled ? strategy->landmarks_stalled
           : is_small(problem)             ? strategy->landmarks_small
                                           : strategy->landmarks_large;
}

/* It is hopeless unless it has come half of the way. */
static int share_of_forward(const void *shared)
{
    const LotProblem *problem = shared;
    return problem->forward_depth * 2 >= problem->answer->bounds.lower_bound
               ? problem->strategy->forward_halfway
               : problem->strategy->forward_behind;
}

static int share_of_blind(const void *shared)
{
    const LotProblem *problem = shared;
    return is_small(problem) ? problem->strategy->blind_small : 1;
}

static int share_of_sublot(const void *shared)
{
    const LotProblem *problem = shared;
    return problem->landmarks_have_stalled || problem->strategy->engines == 1U << ENGINE_SUBLOT
               ? problem->strategy->sublot_stalled
               : 0;
}

/* It builds on the landmarks, which settle most lots sooner by themselves. */
static int share_of_sat(const void *shared)
{
    const LotProblem *problem = shared;
    const Strategy *strategy = problem->strategy;
    const size_t landmarks = problem->landmarks ? problem->landmarks->count : 0;
    return problem->landmarks_have_stalled || landmarks >= (size_t)strategy->landmarks_until_hard ||
                   !(strategy->engines >> ENGINE_LANDMARKS & 1)
               ? strategy->sat_hard
               : 0;
}

static const EngineRow rows[ENGINES] = {
    [ENGINE_BEST] = {&best_engine, share_of_best},
    [ENGINE_BACKWARD] = {&backward_engine, share_of_backward},
    [ENGINE_LANDMARKS] = {&landmark_engine, share_of_landmarks},
    [ENGINE_FORWARD] = {&forward_engine, share_of_forward},
    [ENGINE_BLIND] = {&blind_engine, share_of_blind},
    [ENGINE_SUBLOT] = {&sublot_engine, share_of_sublot},
    [ENGINE_SAT] = {&sat_engine, share_of_sat},
};

#define AS_VALUE(name, value) .name = (value),
const Strategy lot_strategy = {rows, ALL_ENGINES, LOT_SETTINGS(AS_VALUE)};

static LotAnswer solve(const Lot *lot, const Strategy *strategy, LotAnswer answer)
{
    Solver solver;
    Arena arena = {.budget = answer.effort->budget};
    LandmarkList landmarks = {.arena = &arena};
    solver_open(&solver, lot, strategy, &answer);
    solver.problem.landmarks = &landmarks;
    solver_run(&solver, UINT64_MAX);
    solver_close(&solver);
    arena_release_all(&arena);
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
