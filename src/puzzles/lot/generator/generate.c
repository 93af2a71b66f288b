#include "puzzles/lot/generator/generate.h"

#include "puzzles/lot/generator/climb.h"
#include "puzzles/lot/solve.h"

enum {
    /* Between these sizes neither way of climbing suits every shape, so they take turns. */
    FEWEST_CELLS_TO_OBSTRUCT = 50,
    MOST_CELLS_FOR_CENSUS = 100,
    WORK_PER_EDIT = 200,
    CLIMBING_PER_FINISHING = 8,
};

/* Takes the lot as the result, if its optimum is `moves`. */
static bool offer(Generated *generated, const Lot *lot, int moves, Effort *effort, Arena *arena)
{
    const LotAnswer answer = lot_solve(lot, effort, arena);
    const bool is_taken = answer.outcome == OUTCOME_SOLVED && answer.lower_bound == moves;
    arena_release(arena, is_taken ? generated->answer.plan.slides : answer.plan.slides);
    if (is_taken) {
        generated->lot = *lot;
        generated->answer = answer;
    }
    return is_taken;
}

static bool moves_car(Plan plan, int car)
{
    for (size_t i = 0; i < plan.count; i++)
        if (plan.slides[i].car == car)
            return true;
    return false;
}

/* Removing a car never makes a lot harder, so one that is needed stays needed: one pass will do.
 * Without a car that the solution moves, the solution is shorter. */
static void remove_idle_cars(Generated *generated, Effort *effort, Arena *arena)
{
    for (int car = generated->lot.car_count - 1; car > 0 && effort->halt == HALT_NONE; car--) {
        if (moves_car(generated->answer.plan, car))
            continue;
        Lot fewer = generated->lot;
        sketch_remove_car(&fewer, car);
        offer(generated, &fewer, generated->answer.lower_bound, effort, arena);
    }
}

/* Tries an edit in whichever of the two climbs has had less work, and returns that climb. */
static const Climb *climb_once(Climb *census, Climb *obstruction)
{
    const int cells = census->recipe->rows * census->recipe->cols;
    const bool by_census = cells < FEWEST_CELLS_TO_OBSTRUCT ||
                           (cells <= MOST_CELLS_FOR_CENSUS && census->work <= obstruction->work);
    Climb *climb = by_census ? census : obstruction;
    const uint64_t work_before = climb->effort->work;
    (by_census ? climb_by_census : climb_by_obstruction)(climb);
    climb->work += climb->effort->work - work_before;
    return climb;
}

Generated lot_generate(const Recipe *recipe, Effort *effort, Arena *arena)
{
    Climb census = {.recipe = recipe, .random = {recipe->seed}, .effort = effort};
    Climb obstruction = census;
    Generated generated = {0};
    Lot hardest;
    int most_moves = 0;
    uint64_t offer_at = 0;
    while (generated.answer.lower_bound < recipe->moves && effort_spend(effort, WORK_PER_EDIT)) {
        const Climb *climb = climb_once(&census, &obstruction);
        if (climb->moves > most_moves) {
            hardest = climb->lot;
            most_moves = climb->moves;
        }
        /* A limit leaves no time to finish a puzzle, so the nearest is finished now and then. */
        if (most_moves > generated.answer.lower_bound &&
            (most_moves == recipe->moves || effort->work >= offer_at)) {
            const uint64_t work_before = effort->work;
            if (offer(&generated, &hardest, most_moves, effort, arena))
                remove_idle_cars(&generated, effort, arena);
            offer_at = effort->work + CLIMBING_PER_FINISHING * (effort->work - work_before);
        }
    }
    generated.outcome = effort->halt == HALT_NONE ? OUTCOME_SOLVED : OUTCOME_LIMIT_REACHED;
    return generated;
}
