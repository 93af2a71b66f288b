#include "puzzles/lot/best/timetable.h"

#include "puzzles/lot/lines.h"

#include <string.h>

int free_cars_find(const FreeCars *free, int car)
{
    for (int i = 0; i < free->count; i++)
        if (free->cars[i] == car)
            return i;
    return -1;
}

static uint32_t taken_at_start(const Lot *lot, const FreeCars *free, Car car)
{
    const int length = lot_line_length(lot, car);
    uint64_t taken = ~low_bits(length);
    for (int along = 0; along < length; along++)
        taken |= (uint64_t)lot_has_wall(lot, car_cell(car, along)) << along;
    for (int i = 0; i < lot->car_count; i++) {
        const uint64_t cells =
            cells_on_line_of(car, lot->cars[i], cells_at(lot->cars[i], lot->start.of[i]));
        if (cells && free_cars_find(free, i) < 0)
            taken |= cells;
    }
    return (uint32_t)taken;
}

static size_t split_into_stages(const Lot *lot, Plan plan, const FreeCars *free, Stage *stages)
{
    Stage *stage = stages;
    for (int k = 0; k < free->count; k++)
        stage->lanes[k].taken = taken_at_start(lot, free, lot->cars[free->cars[k]]);
    for (size_t i = 0; i < plan.count; i++) {
        const Slide slide = plan.slides[i];
        const Car mover = lot->cars[slide.car];
        if (free_cars_find(free, slide.car) >= 0)
            continue;
        uint32_t touched = 0;
        for (int k = 0; k < free->count; k++) {
            const Car car = lot->cars[free->cars[k]];
            Lane *lane = &stage->lanes[k];
            touched |= lane->swept = cells_on_line_of(car, mover, cells_swept(mover, slide));
            stage[1].lanes[k].taken = (lane->taken & ~lane->swept) |
                                      cells_on_line_of(car, mover, cells_at(mover, slide.to));
        }
        if (touched)
            stage++->end = i;
    }
    stage->end = plan.count;
    for (int k = 0; k < free->count; k++)
        stage->lanes[k].swept = 0;
    return stage - stages + 1;
}

/* Lowers each cost to that of first sliding to somewhere cheaper, against the given way. */
static void spread(const Lot *lot, Car car, Lane *lane, int way)
{
    const int last = lot_line_length(lot, car) - car.length;
    const int per_further_step = lot->metric == METRIC_STEPS;
    int by_sliding = UNREACHABLE;
    for (int at = way > 0 ? 0 : last; 0 <= at && at <= last; at += way) {
        const int own = lane->to_go[at];
        lane->to_go[at] = own < by_sliding ? own : by_sliding;
        by_sliding =
            own + 1 < by_sliding + per_further_step ? own + 1 : by_sliding + per_further_step;
        if (lane->taken & cells_at(car, at))
            by_sliding = lane->to_go[at] = UNREACHABLE;
    }
}

/* Works back from the end, where the target must be at the goal and any other car may rest. */
static void find_costs(const Lot *lot, int index, int k, Stage *stages, size_t count)
{
    const Car car = lot->cars[index];
    for (int at = 0; at < LOT_MAX_SIDE; at++)
        stages[count - 1].lanes[k].to_go[at] =
            index != lot->target || lot_is_goal(lot, at) ? 0 : UNREACHABLE;
    for (size_t t = count; t-- > 0;) {
        Lane *lane = &stages[t].lanes[k];
        if (t + 1 < count) {
            memcpy(lane->to_go, stages[t + 1].lanes[k].to_go, sizeof lane->to_go);
            if (!lane->swept)
                continue;
        }
        FOR_EACH_BIT (at, positions_touching(car, lane->swept))
            lane->to_go[at] = UNREACHABLE;
        spread(lot, car, lane, 1);
        spread(lot, car, lane, -1);
    }
}

size_t timetable_build(const Lot *lot, Plan plan, const FreeCars *free, Stage *stages)
{
    const size_t count = split_into_stages(lot, plan, free, stages);
    for (int k = 0; k < free->count; k++)
        find_costs(lot, free->cars[k], k, stages, count);
    return count;
}
