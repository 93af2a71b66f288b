/* The beam search's guess at how far an arrangement is from the end. It bounds nothing.
 *
 * Every car has a target, and costs about the square of its distance from there, so that no car is
 * left far behind. On a grid, two cars side by side also cost something unless their targets lie
 * the same way: cars that are in order can travel together, and those that are not must pass. */
#pragma once

#include "puzzles/garage/garage.h"
#include "search/effort.h"

#define NO_TARGET UINT32_MAX

enum { COST_UNIT = 16, GRID_SIDES = 4 };

typedef struct {
    uint32_t cost, distance;
} Remoteness;

/* A target is a spot, or `spot_count` for the nearest spot that takes any car. */
typedef struct {
    const Garage *garage;
    Effort *effort;
    Arena *arena;

    Remoteness **rows; /* by target and spot; each is made when it is first needed */
    size_t rows_left;
    uint32_t *distances, *reached;

    /* Only on a grid. A target's code is linear in its row and column, so that two codes differ by
     * the offset between their targets. Any number past the spots has a code that costs nothing. */
    uint32_t (*beside)[GRID_SIDES]; /* `spot_count` where there is no lane */
    int32_t *codes;
    uint16_t (*pair_costs)[GRID_SIDES]; /* by the neighbour's code less the car's, and its side */
} Costs;

/* False if memory ran out. */
bool costs_open(Costs *costs, const Garage *garage, Effort *effort, Arena *arena);

const Remoteness *costs_make_row(Costs *costs, uint32_t target);

/* NULL if the effort halts, or if the garage is so large that no more rows are allowed. */
static inline const Remoteness *costs_row(Costs *costs, uint32_t target)
{
    return costs->rows[target] ? costs->rows[target] : costs_make_row(costs, target);
}

/* What a car with this target would cost in `spot` for its neighbours. `target_at` has an entry
 * past the last spot, and numbers up to twice the spots where there is no car with a spot to go to.
 */
static inline uint32_t costs_of_pairs(const Costs *costs, const uint32_t *target_at,
                                      uint32_t target, uint32_t spot)
{
    if (!costs->codes || target == costs->garage->spot_count)
        return 0;
    uint32_t sum = 0;
    for (int side = 0; side < GRID_SIDES; side++) {
        const int32_t code = costs->codes[target_at[costs->beside[spot][side]]];
        sum += costs->pair_costs[code - costs->codes[target]][side];
    }
    return sum;
}

/* Gives each car of the arrangement a spot that `final` names for its kind, or the target for any
 * spot, so that their costs are low. False as for `costs_row`. */
bool choose_targets(Costs *costs, const uint32_t *kinds, uint32_t *target_at);

/* Lists the spots for which `final` names a car, in a good order to fill them in if the last empty
 * spot is to be `end`: from the outside in. Returns how many there are. */
uint32_t order_targets(Costs *costs, uint32_t end, uint32_t *order);
