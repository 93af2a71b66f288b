#include "puzzles/lot/hint.h"

#include "puzzles/lot/census.h"
#include "puzzles/lot/solve.h"

#include <stdlib.h>

/* With more states than this, a search from each neighbour tends to cost less than a census. */
enum { CENSUS_STATES = 1 << 19 };

static bool list_moves(const Lot *lot, Hints *hints, Arena *arena)
{
    hints->hints = arena_take(arena, (size_t)lot->car_count * LOT_MAX_SIDE, sizeof *hints->hints);
    if (!hints->hints)
        return false;
    for (int car = 0; car < lot->car_count; car++)
        for (int way = -1; way <= 1; way += 2) {
            Positions moved = lot->start;
            while (lot_obstacle(lot, &moved, car, way).kind == OBSTACLE_NONE) {
                moved.of[car] += way;
                hints->hints[hints->count++] =
                    (Hint){{car, lot->start.of[car], moved.of[car]}, HINT_UNPROVEN};
            }
        }
    return true;
}

static Positions after(const Lot *lot, Slide slide)
{
    Positions positions = lot->start;
    positions.of[slide.car] = slide.to;
    return positions;
}

static bool rank_by_census(const Lot *lot, Hints *hints, Effort *effort, Arena *arena)
{
    Census census;
    const bool is_ranked = census_open(&census, lot, effort) &&
                           census_take(&census, CENSUS_STATES) && census_layers(&census) > 0;
    if (is_ranked) {
        hints->start = census_answer(&census, arena);
        for (Hint *hint = hints->hints; hint < hints->hints + hints->count; hint++) {
            const Positions positions = after(lot, hint->slide);
            hint->moves_left = census_distance(&census, &positions);
        }
    }
    census_close(&census);
    return is_ranked;
}

static int solve_after(const Lot *lot, Slide slide, Effort *effort)
{
    Lot moved = *lot;
    moved.start = after(lot, slide);
    Arena arena = {.budget = effort->budget};
    const LotAnswer answer = lot_solve(&moved, effort, &arena);
    arena_release_all(&arena);
    return answer.outcome == OUTCOME_SOLVED ? answer.lower_bound : HINT_UNPROVEN;
}

static void rank_by_searches(const Lot *lot, Hints *hints, Effort *effort, Arena *arena)
{
    hints->start = lot_solve(lot, effort, arena);
    if (hints->start.outcome != OUTCOME_SOLVED)
        return;
    const Plan plan = hints->start.plan;
    for (Hint *hint = hints->hints; hint < hints->hints + hints->count; hint++) {
        const Slide slide = hint->slide;
        if (plan.count > 0 && slide.car == plan.slides[0].car && slide.to == plan.slides[0].to)
            hint->moves_left = plan_cost((Plan){plan.slides + 1, plan.count - 1}, lot->metric);
        else if (effort->halt == HALT_NONE)
            hint->moves_left = solve_after(lot, slide, effort);
    }
}

/* As unsigned, HINT_UNPROVEN comes last. */
static int compare_hints(const void *left, const void *right)
{
    const Hint *one = left, *other = right;
    if (one->moves_left != other->moves_left)
        return (unsigned)one->moves_left < (unsigned)other->moves_left ? -1 : 1;
    if (one->slide.car != other->slide.car)
        return one->slide.car - other->slide.car;
    const int longer = slide_distance(one->slide) - slide_distance(other->slide);
    return longer != 0 ? longer : one->slide.to - other->slide.to;
}

Hints lot_hints(const Lot *lot, Effort *effort, Arena *arena)
{
    Hints hints = {0};
    if (!list_moves(lot, &hints, arena)) {
        effort_halt(effort, HALT_MEMORY);
        return hints;
    }
    if (!rank_by_census(lot, &hints, effort, arena))
        rank_by_searches(lot, &hints, effort, arena);
    qsort(hints.hints, hints.count, sizeof *hints.hints, compare_hints);
    const bool is_proven =
        hints.count == 0 || hints.hints[hints.count - 1].moves_left != HINT_UNPROVEN;
    hints.outcome = is_proven || hints.start.outcome == OUTCOME_UNSOLVABLE ? hints.start.outcome
                                                                           : OUTCOME_LIMIT_REACHED;
    return hints;
}
