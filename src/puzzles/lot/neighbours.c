#include "puzzles/lot/neighbours.h"

#include "puzzles/lot/order.h"
#include "puzzles/lot/solve.h"

static int optimum_of(const Lot *lot, Effort *effort)
{
    if (!effort_check(effort))
        return HINT_UNPROVEN;
    Arena arena = {.budget = effort->budget};
    const LotAnswer answer = lot_solve(lot, effort, &arena);
    arena_release_all(&arena);
    return answer.outcome == OUTCOME_SOLVED ? answer.lower_bound : HINT_UNPROVEN;
}

/* How many of the plan's slides could follow this one as well as precede it. */
static size_t count_independent(const Lot *lot, Plan plan, Slide slide)
{
    size_t count = 0;
    while (count < plan.count && slides_are_independent(lot, plan.slides[count], slide))
        count++;
    return count;
}

static bool leaves_plan_legal(const Lot *lot, Plan plan, Slide slide)
{
    return slide.car != lot->target && count_independent(lot, plan, slide) == plan.count;
}

static bool could_begin_plan(const Lot *lot, Plan plan, Slide slide)
{
    const size_t index = count_independent(lot, plan, slide);
    return index < plan.count && plan.slides[index].car == slide.car &&
           plan.slides[index].to == slide.to;
}

static Lot without_cars(const Lot *lot, const bool *is_gone)
{
    Lot fewer = *lot;
    fewer.car_count = 0;
    for (int car = 0; car < lot->car_count; car++) {
        if (car == lot->target)
            fewer.target = fewer.car_count;
        fewer.cars[fewer.car_count] = lot->cars[car];
        fewer.start.of[fewer.car_count] = lot->start.of[car];
        fewer.car_count += !is_gone[car];
    }
    return fewer;
}

/* If the lot is no easier without some cars, no move of theirs brings it nearer to solved. Tries
 * the cars of hints `first` to `end - 1` together, and failing that each half. */
static void rank_idle_moves(const Lot *lot, Hints *hints, size_t first, size_t end, Effort *effort)
{
    enum { FEWEST_WORTH_A_SEARCH = 4 };
    bool is_gone[LOT_MAX_CARS] = {false};
    int idle_moves = 0;
    for (const Hint *hint = &hints->hints[first]; hint < &hints->hints[end]; hint++)
        if (leaves_plan_legal(lot, hints->start.plan, hint->slide)) {
            is_gone[hint->slide.car] = true;
            idle_moves++;
        }
    if (idle_moves < FEWEST_WORTH_A_SEARCH)
        return;
    const Lot fewer = without_cars(lot, is_gone);
    if (optimum_of(&fewer, effort) == hints->start.lower_bound) {
        for (Hint *hint = &hints->hints[first]; hint < &hints->hints[end]; hint++)
            if (leaves_plan_legal(lot, hints->start.plan, hint->slide))
                hint->moves_left = hints->start.lower_bound;
    } else if (lot->car_count - fewer.car_count > 1) {
        rank_idle_moves(lot, hints, first, (first + end) / 2, effort);
        rank_idle_moves(lot, hints, (first + end) / 2, end, effort);
    }
}

void rank_by_searches(const Lot *lot, Hints *hints, Effort *effort)
{
    Hint *const end = hints->hints + hints->count;
    for (Hint *hint = hints->hints; hint < end; hint++)
        if (could_begin_plan(lot, hints->start.plan, hint->slide))
            hint->moves_left =
                hints->start.lower_bound - plan_cost((Plan){&hint->slide, 1}, lot->metric);
    rank_idle_moves(lot, hints, 0, hints->count, effort);
    Lot moved = *lot;
    for (Hint *hint = hints->hints; hint < end; hint++)
        if (hint->moves_left == HINT_UNPROVEN) {
            moved.start = positions_after(&lot->start, hint->slide);
            hint->moves_left = optimum_of(&moved, effort);
        }
}
