/* The engines that take turns on a garage with lanes (see search/portfolio.h), and what they do
 * alike as they open, run and close. engines.c says which gets how much of the work. */
#pragma once

#include "puzzles/garage/answer.h"
#include "search/portfolio.h"

/* plan/: plans without a proof. See docs/garage-plans.md. */

/* Proves the job impossible, or builds a first plan. */
extern const Engine construct_engine;
/* Shortens the plan of a rearrangement, by beam search. */
extern const Engine widening_engine;

/* rearrange/: proofs when `final` is given. See docs/garage-search.md. */

/* Takes every car straight home, if there is room. Not for cars that drive far. */
extern const Engine direct_engine;
/* Depth first, with distances and pattern databases. Not for cars that drive far. */
extern const Engine deepening_engine;
/* A zone around a few misplaced cars. Not for "*", or for cars that drive far. */
extern const Engine local_engine;
/* Depth first, with landmarks. Only for cars that drive. */
extern const Engine driving_engine;
/* Breadth first from both ends. It retires before it takes much memory from the others. */
extern const Engine meet_engine;

/* retrieve/: getting cars out. See docs/garage-retrieval.md. */

/* For one car, a lane at a time, to an exit or to the only spot that `final` names. */
extern const Engine routes_engine;
/* A*, for any retrieval. */
extern const Engine best_first_engine;
/* The same for drivers, with no regard for where the cars in their way park. */
extern const Engine relaxed_engine;
/* Shortens the plan of any retrieval, and proves nothing. */
extern const Engine retrieval_beam_engine;

/* Lets the engines that suit the job take turns, until the answer is settled or the effort halts.
 */
void engines_solve(GarageProblem *problem);
/* The same with breadth-first search as the only proof, for a rearrangement. */
void engines_solve_by_breadth(GarageProblem *problem);
extern const Engine meet_alone_engine;

/* With one empty spot no car can drive more than one lane. */
static inline bool garage_drives_far(const GarageProblem *problem)
{
    return problem->garage->drives && problem->empty_count > 1;
}

/* ---- For the engines themselves ---- */

/* Ends an engine's `open`: copies its state into `arena`, which is a member of that state. If
 * memory ran out, now or earlier, releases the arena, halts the effort and returns NULL. */
void *engine_keep(const void *state, size_t size, Arena *arena, Effort *effort);

/* An engine's `run`: advances until the turn is over or the answer is settled. False as soon as
 * `advance` is, to retire. */
static inline bool engine_run(const GarageProblem *problem, uint64_t work, bool (*advance)(void *),
                              void *state)
{
    const uint64_t end = problem->effort->work + work;
    while (problem->effort->work < end && garage_is_open(problem))
        if (!advance(state))
            return false;
    return true;
}
