/* No engine wins on every lot, and none can tell in advance, so they take turns on one answer.
 * Turns are counts of work, never of time, so the same lot always gets the same solution. */
#include "puzzles/lot/solve.h"

#include "puzzles/lot/backward/backward.h"
#include "puzzles/lot/best/best.h"
#include "puzzles/lot/forward/forward.h"
#include "puzzles/lot/landmarks/landmarks.h"
#include "puzzles/lot/solver.h"
#include "puzzles/lot/sublot.h"

typedef struct {
    LotProblem *problem;
    Arena arena;
    Best *best;
} BestTurns;

static void *open_best(void *shared)
{
    LotProblem *problem = shared;
    Arena arena = {.budget = problem->effort->budget};
    BestTurns *turns = arena_take(&arena, 1, sizeof *turns);
    Best *best = turns ? best_open(problem->pairs, problem->effort) : NULL;
    if (!best) {
        effort_halt(problem->effort, HALT_MEMORY);
        arena_release_all(&arena);
        return NULL;
    }
    *turns = (BestTurns){problem, arena, best};
    return turns;
}

static bool run_best(void *state, uint64_t work)
{
    const BestTurns *turns = state;
    const uint64_t before = turns->problem->effort->work;
    best_run(turns->best, work, turns->problem->answer);
    turns->problem->work_without_plan += turns->problem->effort->work - before;
    return true;
}

static void close_best(void *state)
{
    BestTurns turns = *(BestTurns *)state;
    best_close(turns.best);
    arena_release_all(&turns.arena);
}

static const Engine best_turns = {open_best, run_best, close_best};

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

static const EngineRow rows[ENGINES] = {
    [ENGINE_BEST] = {&best_turns, share_of_best},
    [ENGINE_BACKWARD] = {&backward_engine, share_of_backward},
    [ENGINE_LANDMARKS] = {&landmark_engine, share_of_landmarks},
    [ENGINE_FORWARD] = {&forward_engine, share_of_forward},
    [ENGINE_BLIND] = {&blind_engine, share_of_blind},
    [ENGINE_SUBLOT] = {&sublot_engine, share_of_sublot},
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
