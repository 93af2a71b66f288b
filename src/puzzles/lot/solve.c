/* No engine wins on every lot, and none can tell in advance, so they take turns on one answer.
 * Turns are counts of work, never of time, so the same lot always gets the same solution. */
#include "puzzles/lot/solve.h"

#include "puzzles/lot/backward/backward.h"
#include "puzzles/lot/best/best.h"
#include "puzzles/lot/cubes/reach.h"
#include "puzzles/lot/forward/forward.h"
#include "puzzles/lot/forward/walk.h"
#include "puzzles/lot/landmarks/landmarks.h"
#include "puzzles/lot/stuck.h"

#include <sys/param.h>

enum {
    /* The forward engine's first turn settles nearly any 6x6 lot, and is shorter on larger ones.
     * The backward glance is longer on those, in step with the reachable pairs that it may spare.
     */
    HEAD_START = 100000,
    GLANCE = 150,
    LONG_WITHOUT_PLAN = 2400000,
};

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

/* A reply at a limit should hold a solution, and not one far above the bound. */
static int share_of_best(const void *shared)
{
    const LotProblem *problem = shared;
    const Bounds *bounds = &problem->answer->bounds;
    if (!bounds->has_plan)
        return problem->work_without_plan < LONG_WITHOUT_PLAN ? 12 : 64;
    return problem->landmarks_have_stalled || bounds->cost * 4 > bounds->lower_bound * 5 ? 4 : 1;
}

static int share_if_small(const LotProblem *problem)
{
    const int words = (int)problem->placements->words;
    return MAX(1, MIN(32, 256 / (words * words * words)));
}

static int share_of_backward(const void *shared)
{
    const LotProblem *problem = shared;
    return problem->landmarks_have_stalled
               ? 32
               : MAX(share_if_small(problem), problem->answer->bounds.has_plan ? 1 : 4);
}

static int share_of_landmarks(const void *shared)
{
    const LotProblem *problem = shared;
    return problem->landmarks_have_stalled ? 4 : problem->placements->words <= 2 ? 12 : 24;
}

/* It is hopeless unless it has come half of the way. */
static int share_of_forward(const void *shared)
{
    const LotProblem *problem = shared;
    return problem->forward_depth * 2 >= problem->answer->bounds.lower_bound ? 4 : 1;
}

static int share_of_blind(const void *shared)
{
    return share_if_small(shared) * 3 / 2;
}

static const EngineRow rows[ENGINES] = {
    [ENGINE_BEST] = {&best_turns, share_of_best},
    [ENGINE_BACKWARD] = {&backward_engine, share_of_backward},
    [ENGINE_LANDMARKS] = {&landmark_engine, share_of_landmarks},
    [ENGINE_FORWARD] = {&forward_engine, share_of_forward},
    [ENGINE_BLIND] = {&blind_engine, share_of_blind},
};

/* The reachable pairs also name the cars at fault in a lot that is known to be unsolvable. */
static void take_turns(LotProblem *problem, Portfolio *portfolio)
{
    Pairs pairs;
    if (pairs_open(&pairs, problem->placements, problem->effort)) {
        if (portfolio->running >> ENGINE_BACKWARD & 1 && problem_is_open(problem))
            backward_glance(&pairs, GLANCE * pairs.words * pairs.words, problem->answer);
        if (problem->answer->bounds.outcome != OUTCOME_SOLVED && pairs_keep_reachable(&pairs))
            stuck_in_jam(&pairs, problem->answer);
    }
    problem->pairs = &pairs;
    while (portfolio_take_turn(portfolio)) {
    }
    portfolio_close(portfolio);
    problem->pairs = NULL;
    pairs_close(&pairs);
}

static void search(const Lot *lot, unsigned engines, LotAnswer *answer)
{
    Effort *effort = answer->effort;
    if (lot_is_goal(lot, lot->start.of[lot->target])) {
        answer->plan.count = 0;
        bounds_add_plan(&answer->bounds, 0, effort);
        return;
    }
    bounds_raise(&answer->bounds, 1, effort);
    Placements placements;
    placements_init(&placements, lot);
    if (stuck_in_line(&placements, answer))
        return;
    LotProblem problem = {lot, &placements, .effort = effort, .answer = answer};
    Portfolio portfolio = portfolio_open(rows, ENGINES, &problem, &answer->bounds, effort);
    portfolio.running = engines;
    const uint64_t head_start = HEAD_START / placements.words / placements.words;
    const uint64_t set_up = walk_set_up_work(&placements);
    portfolio.clocks[ENGINE_FORWARD] = MAX(HEAD_START / 8, set_up);
    if (head_start > set_up)
        portfolio_run(&portfolio, ENGINE_FORWARD, head_start);
    if (answer->bounds.outcome != OUTCOME_SOLVED && effort->halt == HALT_NONE)
        take_turns(&problem, &portfolio);
    portfolio_close(&portfolio);
}

LotAnswer lot_solve_with(const Lot *lot, unsigned engines, Effort *effort, Arena *arena)
{
    LotAnswer answer = {.arena = arena, .effort = effort};
    search(lot, engines, &answer);
    answer_finish(&answer, lot);
    return answer;
}

LotAnswer lot_solve(const Lot *lot, Effort *effort, Arena *arena)
{
    return lot_solve_with(lot, ALL_ENGINES, effort, arena);
}

LotAnswer lot_solve_from(const Lot *lot, Plan known, Effort *effort, Arena *arena)
{
    LotAnswer answer = {.arena = arena, .effort = effort};
    if (answer_offer_plan(&answer, lot, known))
        search(lot, ALL_ENGINES, &answer);
    else
        effort_halt(effort, HALT_MEMORY);
    answer_finish(&answer, lot);
    return answer;
}
