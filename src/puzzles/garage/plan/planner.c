#include "puzzles/garage/plan/planner.h"

#include "puzzles/garage/plan/construct.h"
#include "puzzles/garage/plan/shorten.h"

#include <string.h>

enum { WORK_TO_OPEN = 400, WORK_PER_SPOT = 12 };

void *planner_open(const GarageProblem *problem, size_t size)
{
    const Garage *garage = problem->garage;
    Arena first = {.budget = problem->effort->budget};
    Planner *planner = arena_take_zeroed(&first, 1, size);
    if (planner) {
        *planner = (Planner){.problem = problem, .arena = first};
        Arena *arena = &planner->arena;
        planner->now = arena_take(arena, garage->spot_count, sizeof *planner->now);
        planner->goal = arena_take(arena, garage->spot_count, sizeof *planner->goal);
        effort_spend(problem->effort,
                     WORK_TO_OPEN + WORK_PER_SPOT * garage->spot_count + garage->roads->lane_count);
        if (layout_build(&planner->layout, garage->roads, arena) &&
            draft_open(&planner->draft, garage, &planner->layout, problem->effort, arena))
            return planner;
        planner_close(planner);
    }
    effort_halt(problem->effort, HALT_MEMORY);
    return NULL;
}

void planner_close(void *planner)
{
    Arena arena = ((Planner *)planner)->arena;
    arena_release_all(&arena);
}

Feasibility planner_decide(Planner *planner)
{
    const Garage *garage = planner->problem->garage;
    Effort *effort = planner->problem->effort;
    return garage->final ? decide_rearranging(garage, &planner->layout, garage->initial,
                                              planner->goal, effort)
                         : decide_retrieval(garage, &planner->layout, effort);
}

/* Where "*" leaves a choice, the goal is chosen again to suit the opening. */
static bool construct(Planner *planner, GaragePlan opening, Construction construction)
{
    const GarageProblem *problem = planner->problem;
    Draft *draft = &planner->draft;
    draft_load(draft, problem->garage->initial);
    for (size_t i = 0; i < opening.count; i++)
        draft_move(draft, opening.moves[i].from, opening.moves[i].to);
    if (construction == BY_FETCHING)
        return finish_by_fetching(draft);
    draft_save(draft, planner->now);
    const uint32_t *goal = problem->has_any ? planner->goal : problem->garage->final;
    if (problem->has_any && decide_rearranging(problem->garage, &planner->layout, planner->now,
                                               planner->goal, draft->effort)
                                    .is != FEASIBLE)
        return false;
    return construction == BY_EXCHANGES ? finish_by_exchanges(draft, goal)
                                        : finish_by_filling(draft, goal, problem->other_kind);
}

bool planner_finish(Planner *planner, GaragePlan opening, Construction construction, uint64_t work)
{
    const GarageProblem *problem = planner->problem;
    Draft *draft = &planner->draft;
    Effort share = effort_share(problem->effort, work);
    draft->effort = &share;
    const bool is_finished = construct(planner, opening, construction);
    draft->effort = problem->effort;
    effort_settle(problem->effort, &share);
    if (is_finished) {
        GaragePlan plan = {draft->moves, draft->count};
        shorten_plan(problem->garage, &plan, problem->effort);
        garage_offer_plan(problem, plan.moves, plan.count);
    }
    return share.halt != HALT_ALLOWANCE || share.work <= share.allowance;
}
