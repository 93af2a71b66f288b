/* Parks a car or two where the current solution drives, perhaps takes another away, and solves the
 * lot again. An edit that loses a move is kept now and then, so that the climb does not stay on the
 * first hill. */
#include "puzzles/lot/generator/climb.h"

#include "puzzles/lot/solve.h"

#include <sys/param.h>

enum { MOST_ADDED = 2, PERCENT_SPARED = 10, WORK_PER_EDIT = 200, WORK_PER_TRIAL = 1000000 };

static Lot obstructed_lot(ObstructionClimb *climb)
{
    Random *random = &climb->random;
    Lot lot = climb->now.lot;
    if (lot.car_count == 0)
        return sketch_begin(&climb->recipe, random);
    if (lot.car_count > 1 && (lot.car_count == climb->recipe.cars.high || random_below(random, 2)))
        sketch_remove_car(&lot, random_between(random, 1, lot.car_count - 1));
    sketch_perhaps_move_wall(&lot, &climb->recipe, random);
    for (int left = random_between(random, 1, MOST_ADDED); left > 0; left--)
        sketch_add_car(&lot, &climb->recipe, &climb->in_the_way, random);
    return lot;
}

static int least_moves_to_keep(ObstructionClimb *climb)
{
    int moves = climb->now.moves;
    while (moves > 0 && random_below(&climb->random, 100) < PERCENT_SPARED)
        moves--;
    return moves;
}

/* Any tail of a shortest solution is a shortest solution, so an excess is played off. */
static Candidate shortened(const Lot *lot, Plan plan, int wanted)
{
    const int cost = plan_cost(plan, lot->metric);
    const bool by_steps = lot->metric == METRIC_STEPS;
    Candidate candidate = {*lot, MIN(cost, wanted)};
    const Slide *slide = plan.slides;
    for (int excess = cost - wanted; excess > 0; slide++) {
        const int steps = by_steps ? MIN(excess, slide_distance(*slide)) : slide_distance(*slide);
        candidate.lot.start.of[slide->car] =
            slide->from + (slide->to > slide->from ? steps : -steps);
        excess -= by_steps ? steps : 1;
    }
    return candidate;
}

bool climb_by_obstruction(ObstructionClimb *climb, int wanted, Effort *effort, Candidate *found)
{
    const Lot lot = obstructed_lot(climb);
    Arena arena = {.budget = effort->budget};
    effort_spend(effort, WORK_PER_EDIT);
    /* An edit that is slow to judge is dropped, by a count of work so that seeds repeat. */
    Effort trial = effort_share(effort, WORK_PER_TRIAL);
    const LotAnswer answer = lot_solve(&lot, &trial, &arena);
    effort_settle(effort, &trial);
    const bool is_kept =
        answer.bounds.outcome == OUTCOME_SOLVED && answer.bounds.cost >= least_moves_to_keep(climb);
    if (is_kept) {
        *found = climb->now = shortened(&lot, answer.plan, wanted);
        climb->in_the_way = swept_cells(&lot, answer.plan);
    }
    arena_release_all(&arena);
    return is_kept;
}
