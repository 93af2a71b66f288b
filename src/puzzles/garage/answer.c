#include "puzzles/garage/answer.h"

#include <limits.h>
#include <string.h>

/* A plan that is found at the last moment is worth this much work past the limit. */
enum { REPLAY_GRACE = 500000 };

/* A long plan, or one of long drives, takes long to replay. So that is done while the clock runs,
 * and not once the search is over. */
static bool replay(const GarageProblem *problem, const GarageMove *moves, size_t count,
                   GaragePaths *paths)
{
    GarageState *state = problem->referee;
    Effort *effort = problem->effort;
    garage_restart(state);
    state->work = state->garage->spot_count / 8;
    for (size_t i = 0; i < count; i++) {
        if (state->work > REPLAY_GRACE) {
            if (!effort_spend(effort, state->work))
                return false;
            state->work = 0;
        }
        if (garage_judge(state, moves[i]) != GARAGE_MOVE_LEGAL)
            return effort_fault(effort, "a garage's plan has an illegal move");
        if (!garage_play_along(state, moves[i], state->path, state->path_length, paths,
                               problem->answer->arena))
            return effort_halt(effort, HALT_MEMORY);
    }
    effort->work += state->work;
    return garage_is_done(state) || effort_fault(effort, "a garage's plan does not do the job");
}

bool garage_offer_plan(const GarageProblem *problem, const GarageMove *moves, size_t count)
{
    GarageAnswer *answer = problem->answer;
    if (count > INT_MAX || !bounds_would_improve(&answer->bounds, (int)count))
        return true;
    GaragePaths paths = {0};
    if (!replay(problem, moves, count, &paths) ||
        !ARENA_RESIZE(answer->arena, answer->plan.moves, count)) {
        arena_release(answer->arena, paths.spots);
        return effort_halt(problem->effort, HALT_MEMORY); /* unless there is a cause already */
    }
    if (count > 0)
        memcpy(answer->plan.moves, moves, count * sizeof *moves);
    answer->plan.count = count;
    arena_release(answer->arena, answer->paths.spots);
    answer->paths = paths;
    bounds_add_plan(&answer->bounds, (int)count, problem->effort);
    return true;
}

void garage_raise_bound(const GarageProblem *problem, size_t lower_bound)
{
    bounds_raise(&problem->answer->bounds, lower_bound < INT_MAX ? (int)lower_bound : INT_MAX,
                 problem->effort);
}

void garage_rule_out_the_rest(const GarageProblem *problem)
{
    if (problem->answer->bounds.has_plan)
        garage_raise_bound(problem, problem->answer->plan.count);
    else
        garage_prove_stuck(problem, GARAGE_STUCK_EXHAUSTED, 0);
}

void garage_prove_stuck(const GarageProblem *problem, GarageStuck why, uint32_t spot)
{
    problem->answer->stuck = why;
    problem->answer->stuck_spot = spot;
    bounds_prove_unsolvable(&problem->answer->bounds, problem->effort);
}
