#include "puzzles/garage/rearrange/estimate.h"

/* Bounds the time and memory spent on distances. Other kinds count one move if misplaced. */
enum { MOST_MEASURED = 1 << 21 };

static bool measure_kind(Estimate *estimate, uint32_t kind, const Roads *roads, uint32_t *queue,
                         Arena *arena)
{
    uint32_t *distances = arena_take(arena, estimate->spot_count, sizeof *distances);
    if (!distances)
        return false;
    size_t count = 0;
    for (uint32_t spot = 0; spot < estimate->spot_count; spot++) {
        distances[spot] = estimate->wanted[spot] == kind ? 0 : ROADS_UNREACHED;
        if (distances[spot] == 0)
            queue[count++] = spot;
    }
    roads_spread(roads, queue, count, distances);
    estimate->distances[kind] = distances;
    return true;
}

bool estimate_build(Estimate *estimate, const Garage *garage, const uint32_t *wanted,
                    const Roads *roads, Effort *effort, Arena *arena)
{
    *estimate = (Estimate){wanted, garage->spot_count,
                           arena_take_zeroed(arena, garage->kind_count, sizeof(uint32_t *))};
    uint32_t *queue = arena_take(arena, garage->spot_count, sizeof *queue);
    if (!estimate->distances || !queue)
        return effort_halt(effort, HALT_MEMORY);
    if (!roads)
        return true;
    const size_t cost = garage->spot_count + roads->lane_count;
    size_t kinds_left = MOST_MEASURED / cost;
    /* Misplaced cars first: it is their distances that bound the start. */
    for (int misplaced_only = 1; misplaced_only >= 0; misplaced_only--)
        for (uint32_t spot = 0; spot < garage->spot_count && kinds_left > 0; spot++) {
            const uint32_t kind = garage->initial[spot];
            if (kind == GARAGE_EMPTY || estimate->distances[kind] ||
                (misplaced_only && kind == garage->final[spot]))
                continue;
            kinds_left--;
            if (!measure_kind(estimate, kind, roads, queue, arena))
                return effort_halt(effort, HALT_MEMORY);
            if (!effort_spend(effort, cost / 2))
                return false;
        }
    return true;
}
