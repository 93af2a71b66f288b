#include "puzzles/lot/stuck.h"

#include "puzzles/lot/cubes/reach.h"
#include "puzzles/lot/lines.h"

static int way_to_goal(const Lot *lot)
{
    return lot->start.of[lot->target] < lot->goal_first ? 1 : -1;
}

static bool find_wall(const Lot *lot, Cell *wall)
{
    const Car target = lot->cars[lot->target];
    const int way = way_to_goal(lot), nose = way > 0 ? target.length - 1 : 0;
    for (int position = lot->start.of[lot->target]; !lot_is_goal(lot, position);) {
        position += way;
        *wall = car_cell(target, position + nose);
        if (lot_has_wall(lot, *wall))
            return true;
    }
    return false;
}

/* Those that share the target's line, between it and the next wall or edge towards the goal. */
static void name_cars_ahead(const Lot *lot, Stuck *stuck)
{
    const Car target = lot->cars[lot->target];
    for (int along = lot->start.of[lot->target];
         along >= 0 && along < lot_line_length(lot, target) &&
         !lot_has_wall(lot, car_cell(target, along));
         along += way_to_goal(lot))
        for (int car = 0; car < lot->car_count; car++)
            if (car != lot->target && lot->cars[car].vertical == target.vertical &&
                lot->cars[car].line == target.line && lot->start.of[car] == along)
                stuck->cars[stuck->car_count++] = car;
}

bool stuck_in_line(const Placements *placements, LotAnswer *answer)
{
    const Lot *lot = placements->lot;
    if (placements->goal[range_word(placements->ranges[lot->target])])
        return false;
    bounds_prove_unsolvable(&answer->bounds, answer->effort);
    answer->stuck = (Stuck){.kind = STUCK_BEHIND_WALL};
    if (!find_wall(lot, &answer->stuck.wall)) {
        answer->stuck = (Stuck){.kind = STUCK_BEHIND_CARS};
        name_cars_ahead(lot, &answer->stuck);
    }
    return true;
}

/* Whether the car may stand where it stops the target's step from one position to the next. */
static bool may_block(const Pairs *reachable, int car, int from, int to)
{
    const Placements *placements = reachable->placements;
    const Lot *lot = placements->lot;
    const Car target = lot->cars[lot->target];
    const uint64_t cells = cells_on_line_of(lot->cars[car], target, cells_at(target, to));
    const Range range = placements->ranges[car];
    const uint64_t *row = pairs_with(reachable, placement_of(placements, lot->target, from));
    const uint64_t stands =
        (row[range_word(range)] & range_mask(range)) >> range.first_bit % WORD_BITS;
    return stands << range.lowest & positions_touching(lot->cars[car], cells);
}

/* The target never gets past its last reachable position. So whenever it stands there, one of the
 * cars that may then cover the next cell does. */
bool stuck_in_jam(const Pairs *reachable, LotAnswer *answer)
{
    if (reach_has_goal(reachable))
        return false;
    const Placements *placements = reachable->placements;
    const Lot *lot = placements->lot;
    const int way = way_to_goal(lot);
    int last = lot->start.of[lot->target];
    while (pairs_has(reachable, placement_of(placements, lot->target, last + way)))
        last += way;
    bounds_prove_unsolvable(&answer->bounds, answer->effort);
    answer->stuck = (Stuck){.kind = STUCK_JAMMED};
    for (int car = 0; car < lot->car_count; car++)
        if (car != lot->target && may_block(reachable, car, last, last + way))
            answer->stuck.cars[answer->stuck.car_count++] = car;
    return true;
}
