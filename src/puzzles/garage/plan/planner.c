#include "puzzles/garage/plan/planner.h"

#include "puzzles/garage/plan/shorten.h"

enum { WORK_TO_OPEN = 400, WORK_PER_SPOT = 12, MOST_WORK_PAST_PAUSE = 200000000 };

void *planner_open(const GarageProblem *problem, size_t size)
{
    const Garage *garage = problem->garage;
    Planner *planner = effort_new_state(problem->effort, size, offsetof(Planner, arena));
    if (!planner)
        return NULL;
    planner->problem = problem;
    Arena *arena = &planner->arena;
    planner->now = arena_take(arena, garage->spot_count, sizeof *planner->now);
    planner->goal = arena_take(arena, garage->spot_count, sizeof *planner->goal);
    effort_spend(problem->effort,
                 WORK_TO_OPEN + WORK_PER_SPOT * garage->spot_count + garage->roads->lane_count);
    if (garage_start(&planner->state, garage, arena) &&
        layout_build(&planner->layout, garage->roads, arena) &&
        draft_open(&planner->draft, garage, &planner->layout, problem->effort, arena))
        return planner;
    planner_close(planner);
    effort_halt(problem->effort, HALT_MEMORY);
    return NULL;
}

void planner_close(void *planner)
{
    arena_release_all(&((Planner *)planner)->arena);
}

Feasibility planner_decide(Planner *planner)
{
    const Garage *garage = planner->problem->garage;
    Effort *effort = planner->problem->effort;
    return garage->final ? decide_rearranging(garage, &planner->layout, garage->initial,
                                              planner->goal, effort)
                         : decide_retrieval(garage, &planner->layout, effort);
}

/* A draft's moves each follow one lane, so drives are taken apart. */
static void play_opening(Planner *planner, GaragePlan opening)
{
    GarageState *state = &planner->state;
    garage_restart(state);
    for (size_t i = 0; i < opening.count && effort_spend(planner->draft.effort, state->work); i++) {
        state->work = 0;
        garage_judge(state, opening.moves[i]);
        for (uint32_t k = 1; k < state->path_length; k++)
            draft_move(&planner->draft, state->path[k - 1], state->path[k]);
        garage_play(state, opening.moves[i]);
    }
}

/* Where "*" leaves a choice, the goal is chosen to suit the opening. */
bool planner_begin(Planner *planner, GaragePlan opening)
{
    const GarageProblem *problem = planner->problem;
    draft_load(&planner->draft, problem->garage->initial);
    play_opening(planner, opening);
    if (!problem->has_any)
        return true;
    draft_save(&planner->draft, planner->now);
    return decide_rearranging(problem->garage, &planner->layout, planner->now, planner->goal,
                              problem->effort)
               .is == FEASIBLE;
}

bool planner_construct(Planner *planner, Construction construction, uint64_t work)
{
    const GarageProblem *problem = planner->problem;
    const uint32_t *goal = problem->has_any ? planner->goal : problem->garage->final;
    Draft *draft = &planner->draft;
    /* A share of its own, so that a plan that grows too long halts nothing else. */
    Effort share = effort_share(problem->effort, MOST_WORK_PAST_PAUSE + work);
    draft->effort = &share;
    draft->pause_at = share.work + work;
    draft->is_paused = false;
    const bool is_finished =
        construction == BY_FETCHING    ? finish_by_fetching(draft, planner->attempt)
        : construction == BY_EXCHANGES ? finish_by_exchanges(draft, goal)
        : construction == BY_PARKING   ? finish_by_parking(draft, goal, &planner->parking)
        : construction == BY_STACKS    ? finish_by_stacks(draft, goal)
                                       : finish_by_filling(draft, goal, problem->other_kind);
    draft->effort = problem->effort;
    effort_settle(problem->effort, &share);
    if (is_finished) {
        GaragePlan plan = {draft->moves, draft->count};
        if (shorten_plan(problem->garage, &plan, problem->effort))
            garage_offer_plan(problem, plan.moves, plan.count);
    }
    return draft->is_paused && share.halt == HALT_NONE;
}
