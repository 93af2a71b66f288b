#include "puzzles/lot/hint.h"

#include "puzzles/lot/neighbours.h"
#include "puzzles/lot/solve.h"
#include "search/bits.h"

#include <stdlib.h>
#include <sys/param.h>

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
    Hints hints = {.start = {.arena = arena, .effort = effort}};
    if (!list_moves(lot, &hints, arena)) {
        effort_halt(effort, HALT_MEMORY);
        return hints;
    }
    effort->work += (hints.count + 2 * (size_t)lot->car_count) * lot->car_count / 8;
    neighbours_solve(lot, &lot_strategy, low_bits(NEIGHBOUR_ENGINES), &hints);
    qsort(hints.hints, hints.count, sizeof *hints.hints, compare_hints);
    const bool is_proven =
        hints.count == 0 || hints.hints[hints.count - 1].moves_left != HINT_UNPROVEN;
    hints.outcome = is_proven || hints.start.bounds.outcome == OUTCOME_UNSOLVABLE
                        ? hints.start.bounds.outcome
                        : OUTCOME_LIMIT_REACHED;
    return hints;
}
