#include "puzzles/lot/solver.h"

#include "puzzles/lot/backward/backward.h"
#include "puzzles/lot/cubes/reach.h"
#include "puzzles/lot/forward/walk.h"
#include "puzzles/lot/stuck.h"

/* It settles nearly any 6x6 lot, and is shorter on larger ones. */
static void give_forward_head_start(Solver *solver)
{
    const size_t words = solver->placements.words;
    const uint64_t most = solver->problem.strategy->forward_head_start;
    const uint64_t work = most / words / words / words;
    const uint64_t set_up = walk_set_up_work(&solver->placements);
    if (work > set_up)
        portfolio_run(&solver->portfolio, ENGINE_FORWARD, work);
    solver->portfolio.clocks[ENGINE_FORWARD] = set_up;
}

/* It is longer on larger lots, as are the reachable pairs that it may spare. */
static void give_backward_head_start(Solver *solver)
{
    const LotProblem *problem = &solver->problem;
    const size_t words = solver->placements.words;
    if (problem->strategy->backward_head_start > 0 && problem_is_open(problem))
        backward_run_briefly(problem->pairs, problem->strategy->backward_head_start * words * words,
                             problem->answer);
}

bool solver_ensure_pairs(Solver *solver)
{
    LotProblem *problem = &solver->problem;
    if (!problem->pairs) {
        problem->pairs = &solver->pairs;
        pairs_open(&solver->pairs, &solver->placements, problem->effort);
    }
    return problem->effort->halt == HALT_NONE;
}

/* The reachable pairs also name the cars at fault in a lot that is known to be unsolvable. */
static void find_pairs(Solver *solver)
{
    LotProblem *problem = &solver->problem;
    Pairs *pairs = &solver->pairs;
    if (!solver_ensure_pairs(solver))
        return;
    if (problem->strategy->engines >> ENGINE_BACKWARD & 1)
        give_backward_head_start(solver);
    if (problem->answer->bounds.outcome != OUTCOME_SOLVED && pairs_keep_reachable(pairs))
        stuck_in_jam(pairs, problem->answer);
}

/* False if a look at the target settles the lot. */
static bool begin(Solver *solver, const Lot *lot, const Strategy *strategy, LotAnswer *answer)
{
    Effort *effort = answer->effort;
    solver->problem = (LotProblem){lot,
                                   &solver->placements,
                                   .effort = effort,
                                   .answer = answer,
                                   .strategy = strategy,
                                   .landmarks = &solver->landmarks,
                                   .work_before = effort->work};
    solver->landmarks = (LandmarkList){.arena = {.budget = effort->budget}};
    solver->portfolio =
        portfolio_open(strategy->rows, ENGINES, &solver->problem, &answer->bounds, effort);
    solver->portfolio.running = strategy->engines;
    solver->portfolio.delay = strategy->first_turn_delay;
    placements_init(&solver->placements, lot);
    if (lot_is_goal(lot, lot->start.of[lot->target])) {
        answer->plan.count = 0;
        bounds_add_plan(&answer->bounds, 0, effort);
        return false;
    }
    bounds_raise(&answer->bounds, 1, effort);
    return !stuck_in_line(&solver->placements, answer) && problem_is_open(&solver->problem);
}

void solver_open(Solver *solver, const Lot *lot, const Strategy *strategy, LotAnswer *answer)
{
    if (!begin(solver, lot, strategy, answer))
        return;
    give_forward_head_start(solver);
    if (answer->bounds.outcome != OUTCOME_SOLVED && answer->effort->halt == HALT_NONE)
        find_pairs(solver);
}

void solver_open_beside(Solver *solver, const Lot *lot, const Solver *other,
                        const Strategy *strategy, LotAnswer *answer)
{
    if (begin(solver, lot, strategy, answer)) {
        solver->pairs = pairs_borrow(other->problem.pairs, &solver->placements);
        solver->problem.pairs = &solver->pairs;
        solver->portfolio.clocks[ENGINE_FORWARD] = walk_set_up_work(&solver->placements);
        answer->effort->work += 50 + lot->car_count;
        give_backward_head_start(solver);
    }
}

bool solver_run(Solver *solver, uint64_t work)
{
    const Effort *effort = solver->problem.effort;
    for (const uint64_t before = effort->work; effort->work - before < work;)
        if (!portfolio_take_turn(&solver->portfolio))
            return false;
    return problem_is_open(&solver->problem);
}

void solver_close(Solver *solver)
{
    portfolio_close(&solver->portfolio);
    arena_release_all(&solver->landmarks.arena);
    if (solver->problem.pairs)
        pairs_close(&solver->pairs);
}
