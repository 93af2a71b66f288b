#include "puzzles/garage/plan/costs.h"

#include <stdlib.h>
#include <string.h>

/* The weights come from trials on shuffled grids of 5 to 15 spots a side. */
enum {
    PER_LANE_MISSING = COST_UNIT / 2, /* a target at an edge or in a dead end is urgent */
    OFFSET_COST = COST_UNIT / 2,      /* for each spot between a neighbour's target and its due */
    REVERSED_COST = 3 * COST_UNIT / 2,
    HEAD_ON_COST = 6 * COST_UNIT, /* reversed, and bound for one line */

    LONGEST_SQUARED = 64, /* beyond this distance, a cost grows no faster */
    MOST_ENTRIES = 1 << 22,
    MOST_PASSES = 8,
};

static const int side_rows[GRID_SIDES] = {0, 0, 1, -1}, side_cols[GRID_SIDES] = {1, -1, 0, 0};

/* For a neighbour whose target lies this far beyond the car's own, and this far off that line. */
static uint16_t pair_cost(int along, int across)
{
    if (along == 0 && across == 0)
        return 0;
    const int gap = abs(along - 1), longer = gap > across ? gap : across;
    const int length = OFFSET_COST * longer + OFFSET_COST * 3 / 8 * (gap + across - longer);
    const int cost = length + (along < 0) * (REVERSED_COST + (across == 0) * HEAD_ON_COST);
    return cost < UINT16_MAX ? cost : UINT16_MAX;
}

static bool tabulate_pairs(Costs *costs)
{
    const Roads *roads = costs->garage->roads;
    const int count = (int)roads->spot_count, cols = (int)roads->width, rows = count / cols;
    const int span = 2 * count; /* of the codes */
    costs->beside = arena_take(costs->arena, count, sizeof *costs->beside);
    costs->codes = arena_take(costs->arena, 2 * count + 1, sizeof *costs->codes);
    costs->pair_costs = arena_take_zeroed(costs->arena, 3 * span + 1, sizeof *costs->pair_costs);
    if (costs->arena->failed)
        return false;
    costs->pair_costs += span;
    for (int target = 0; target <= 2 * count; target++)
        costs->codes[target] = target < count ? target + target / cols * cols : 2 * span;
    for (int side = 0; side < GRID_SIDES; side++) {
        const int down = side_rows[side], right = side_cols[side];
        for (int spot = 0; spot < count; spot++) {
            const int next = spot + down * cols + right;
            const bool is_in_line = down != 0 || (next >= 0 && next / cols == spot / cols);
            costs->beside[spot][side] =
                next >= 0 && next < count && is_in_line && roads_join(roads, spot, next) ? next
                                                                                         : count;
        }
        for (int row = 1 - rows; row < rows; row++)
            for (int col = 1 - cols; col < cols; col++)
                costs->pair_costs[2 * cols * row + col][side] =
                    pair_cost(row * down + col * right, abs(row * right + col * down));
    }
    effort_spend(costs->effort, 8 * count);
    return true;
}

bool costs_open(Costs *costs, const Garage *garage, Effort *effort, Arena *arena)
{
    const uint32_t count = garage->spot_count;
    *costs = (Costs){
        .garage = garage,
        .effort = effort,
        .arena = arena,

        .rows = arena_take_zeroed(arena, count + 1, sizeof(Remoteness *)),
        .rows_left = MOST_ENTRIES / count,
        .distances = arena_take(arena, count, sizeof *costs->distances),
        .reached = arena_take(arena, count, sizeof *costs->reached),
    };
    return !arena->failed && (garage->roads->width == 0 || tabulate_pairs(costs));
}

/* Sets `distances`, lists the spots that have one in `reached`, and returns how many. */
static size_t measure_from(Costs *costs, uint32_t target)
{
    const Garage *garage = costs->garage;
    memset(costs->distances, 0xFF, garage->spot_count * sizeof *costs->distances);
    size_t count = 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (target == garage->spot_count ? garage->final[spot] == GARAGE_ANY : spot == target) {
            costs->reached[count++] = spot;
            costs->distances[spot] = 0;
        }
    effort_spend(costs->effort, garage->spot_count + garage->roads->lane_count / 4);
    return roads_spread(garage->roads, costs->reached, count, costs->distances);
}

static uint32_t gap_between(uint32_t one, uint32_t other)
{
    return one > other ? one - other : other - one;
}

static uint32_t square_distance(const Costs *costs, uint32_t target, uint32_t spot)
{
    const uint32_t width = costs->garage->roads->width, distance = costs->distances[spot];
    if (distance > LONGEST_SQUARED)
        return LONGEST_SQUARED * distance;
    if (width == 0 || target == costs->garage->spot_count)
        return distance * distance;
    /* As the crow flies, since a car zigzags in fewer moves than it goes straight. */
    return distance * distance - 2 * gap_between(spot / width, target / width) *
                                     gap_between(spot % width, target % width);
}

const Remoteness *costs_make_row(Costs *costs, uint32_t target)
{
    const Roads *roads = costs->garage->roads;
    if (costs->rows_left == 0 || costs->effort->halt != HALT_NONE)
        return NULL;
    Remoteness *row = arena_take(costs->arena, roads->spot_count, sizeof *row);
    if (!row) {
        effort_halt(costs->effort, HALT_MEMORY);
        return NULL;
    }
    costs->rows_left--;
    measure_from(costs, target);
    const uint32_t degree = target < roads->spot_count ? roads_degree(roads, target) : GRID_SIDES;
    const uint32_t weight =
        COST_UNIT + (degree < GRID_SIDES ? PER_LANE_MISSING * (GRID_SIDES - degree) : 0);
    for (uint32_t spot = 0; spot < roads->spot_count; spot++) {
        const uint32_t distance = costs->distances[spot];
        row[spot] = distance == ROADS_UNREACHED
                        ? (Remoteness){INT32_MAX, roads->spot_count}
                        : (Remoteness){weight * square_distance(costs, target, spot), distance};
    }
    return costs->rows[target] = row;
}

/* Lets two cars of a kind trade targets while that lowers their cost. `next` lists their spots. */
static bool trade_targets(Costs *costs, uint32_t first, const uint32_t *next, uint32_t *target_at)
{
    bool has_traded = true;
    for (int pass = 0; has_traded && pass < MOST_PASSES; pass++) {
        has_traded = false;
        for (uint32_t one = first; one != NO_TARGET; one = next[one])
            for (uint32_t other = first; other != NO_TARGET && target_at[one] != one;
                 other = next[other]) {
                const uint32_t targets[] = {target_at[one], target_at[other]};
                const Remoteness *mine = costs_row(costs, targets[0]);
                const Remoteness *theirs = costs_row(costs, targets[1]);
                if (!mine || !theirs || !effort_spend(costs->effort, 1))
                    return false;
                if (mine[other].cost + theirs[one].cost < mine[one].cost + theirs[other].cost) {
                    target_at[one] = targets[1];
                    target_at[other] = targets[0];
                    has_traded = true;
                }
            }
    }
    return true;
}

bool choose_targets(Costs *costs, const uint32_t *kinds, uint32_t *target_at)
{
    const Garage *garage = costs->garage;
    const uint32_t any = garage->spot_count;
    uint32_t *first = arena_take(costs->arena, 2 * (size_t)garage->kind_count + any, sizeof *first);
    if (!first)
        return effort_halt(costs->effort, HALT_MEMORY);
    uint32_t *unserved = first + garage->kind_count, *next = unserved + garage->kind_count;
    memset(first, 0xFF, garage->kind_count * sizeof *first);
    for (uint32_t spot = any; spot-- > 0;) {
        const bool is_home = kinds[spot] == garage->final[spot];
        target_at[spot] = kinds[spot] == GARAGE_EMPTY ? NO_TARGET : is_home ? spot : any;
        next[spot] = first[kinds[spot]];
        first[kinds[spot]] = spot;
    }
    memcpy(unserved, first, garage->kind_count * sizeof *first);
    bool is_chosen = effort_spend(costs->effort, any);
    for (uint32_t spot = 0; spot < any; spot++) {
        const uint32_t kind = garage->final[spot];
        if (kind == GARAGE_EMPTY || garage_suits(kind, kinds[spot]))
            continue;
        while (target_at[unserved[kind]] != any)
            unserved[kind] = next[unserved[kind]];
        target_at[unserved[kind]] = spot;
    }
    for (uint32_t kind = 1; kind < garage->kind_count && is_chosen; kind++) {
        const uint32_t car = unserved[kind]; /* the last that was given a spot, if any was */
        if (car != NO_TARGET && target_at[car] != any && target_at[car] != car)
            is_chosen = trade_targets(costs, first[kind], next, target_at);
    }
    arena_release(costs->arena, first);
    return is_chosen;
}

/* Takes the row or column farthest from `end` off the rectangle, again and again. */
static uint32_t peel_grid(const Roads *roads, uint32_t end, uint32_t *order)
{
    const uint32_t centre[] = {end / roads->width, end % roads->width};
    const uint32_t strides[] = {roads->width, 1};
    uint32_t low[] = {0, 0}, high[] = {roads->spot_count / roads->width - 1, roads->width - 1};
    uint32_t count = 0;
    while (count < roads->spot_count) {
        bool is_low_far[2];
        uint32_t far[2];
        for (int axis = 0; axis < 2; axis++) {
            is_low_far[axis] = centre[axis] - low[axis] >= high[axis] - centre[axis];
            far[axis] = is_low_far[axis] ? low[axis] : high[axis];
        }
        const int axis = high[1] - low[1] > high[0] - low[0], other = !axis;
        for (uint32_t i = 0; i <= high[other] - low[other]; i++)
            order[count++] = far[axis] * strides[axis] +
                             (is_low_far[other] ? far[other] + i : far[other] - i) * strides[other];
        low[axis] += is_low_far[axis];
        high[axis] -= !is_low_far[axis];
    }
    return count;
}

uint32_t order_targets(Costs *costs, uint32_t end, uint32_t *order)
{
    const Garage *garage = costs->garage;
    uint32_t count = 0, named = 0;
    if (garage->roads->width != 0)
        count = peel_grid(garage->roads, end, order);
    else
        for (size_t i = measure_from(costs, end); i-- > 0;)
            order[count++] = costs->reached[i];
    for (uint32_t i = 0; i < count; i++)
        if (garage->final[order[i]] != GARAGE_EMPTY && garage->final[order[i]] != GARAGE_ANY)
            order[named++] = order[i];
    return named;
}
