#include "puzzles/garage/retrieve/descent.h"

#include "puzzles/garage/flood.h"

#include <sys/param.h>

/* The holes of the start, as a spot sees them. Further than LONGEST_JOURNEY makes no difference. */
typedef struct {
    uint32_t nearest;
    uint8_t distance, second_distance;
} NearHoles;

enum { LONGEST_JOURNEY = 3 };

typedef struct {
    Descent *descent;
    Floor *floor;
    const Roads *roads;
    NearHoles *near; /* by spot */
    /* As `after_run`, if the hole nearest the arc's end has served already. Without this, a hole
     * would be counted for every step that passes near it. */
    Distance *after_taking;
} Builder;

static void lower(Distance *distance, int to)
{
    *distance = MIN(*distance, to);
}

/* Whether a hole gets from one side of the car to the other in two moves. */
static bool cuts_corner(const Roads *roads, uint32_t behind, uint32_t car, uint32_t ahead)
{
    FOR_EACH_NEIGHBOUR (beside, roads, behind)
        if (beside != car && roads_join(roads, beside, ahead))
            return true;
    return false;
}

/* A record step, if a hole that the car has left behind has `journey` to make at least. */
static int record_cost(const Builder *builder, uint32_t to, int journey)
{
    return 1 + MIN(journey, builder->near[to].distance);
}

static void bound_other_steps(Builder *builder, Distance level, uint32_t first, uint32_t end)
{
    Floor *floor = builder->floor;
    Distance *bounds = &builder->descent->after_other[level * builder->roads->spot_count];
    for (uint32_t i = first; i < end; i++) {
        const uint32_t spot = floor->queue[i - first] = floor->by_level[i];
        FOR_EACH_NEIGHBOUR (next, builder->roads, spot)
            if (floor->levels[next] < level)
                lower(&bounds[spot],
                      record_cost(builder, next, 1) + builder->descent->after_record[next]);
    }
    spread_distances(floor, bounds, end - first, UINT32_MAX, level);
}

/* A record step and all after it. `is_taken` says that the spot's nearest hole has served. */
static int bound_record(const Builder *builder, uint32_t spot, Arc arc, int journey, bool is_taken)
{
    const NearHoles near = builder->near[builder->roads->neighbours[arc]];
    const int other = MIN(journey, near.second_distance);
    if (is_taken && near.nearest == builder->near[spot].nearest)
        return 1 + other + builder->after_taking[arc];
    return 1 + MIN(other + builder->descent->after_run[arc],
                   near.distance + builder->after_taking[arc]);
}

/* The bound in `spot` after one record, or after a run of them that came from `behind`. */
static Distance bound_after_record(const Builder *builder, uint32_t spot, bool is_run,
                                   uint32_t behind, bool is_taken)
{
    const Roads *roads = builder->roads;
    const Distance level = builder->floor->levels[spot];
    const Distance *after_other = &builder->descent->after_other[level * roads->spot_count];
    Distance bound = level == 0 ? 0 : ROUTE_FAR;
    for (Arc arc = roads->starts[spot]; arc < roads->starts[spot + 1]; arc++) {
        const uint32_t next = roads->neighbours[arc];
        if (builder->floor->levels[next] >= level) {
            lower(&bound, record_cost(builder, next, is_run && next != behind) + after_other[next]);
        } else {
            const int journey =
                is_run && !cuts_corner(roads, behind, spot, next) ? LONGEST_JOURNEY : 2;
            lower(&bound, bound_record(builder, spot, arc, journey, is_taken));
        }
    }
    return bound;
}

static Arc arc_between(const Roads *roads, uint32_t from, uint32_t to)
{
    Arc arc = roads->starts[from];
    while (roads->neighbours[arc] != to)
        arc++;
    return arc;
}

static void note_hole(NearHoles *near, uint32_t hole, uint8_t distance)
{
    if (distance < near->distance)
        *near = (NearHoles){hole, distance,
                            near->nearest == hole ? near->second_distance : near->distance};
    else if (hole != near->nearest)
        near->second_distance = MIN(near->second_distance, distance);
}

static void find_near_holes(Builder *builder)
{
    const Floor *floor = builder->floor;
    for (uint32_t spot = 0; spot < builder->roads->spot_count; spot++)
        builder->near[spot] = (NearHoles){UINT32_MAX, LONGEST_JOURNEY, LONGEST_JOURNEY};
    for (uint32_t hole = 0; hole < floor->hole_count; hole++) {
        note_hole(&builder->near[floor->holes[hole]], hole, 0);
        FOR_EACH_NEIGHBOUR (beside, builder->roads, floor->holes[hole]) {
            note_hole(&builder->near[beside], hole, 1);
            FOR_EACH_NEIGHBOUR (beyond, builder->roads, beside)
                note_hole(&builder->near[beyond], hole, 2);
        }
    }
}

static void bound_runs_into(Builder *builder, uint32_t spot)
{
    FOR_EACH_NEIGHBOUR (behind, builder->roads, spot) {
        if (builder->floor->levels[behind] <= builder->floor->levels[spot])
            continue;
        const Arc arc = arc_between(builder->roads, behind, spot);
        builder->descent->after_run[arc] = bound_after_record(builder, spot, true, behind, false);
        builder->after_taking[arc] = bound_after_record(builder, spot, true, behind, true);
    }
}

static bool bound_many_holes(Builder *builder, Distance highest)
{
    Floor *floor = builder->floor;
    Descent *descent = builder->descent;
    const uint32_t spot_count = builder->roads->spot_count;
    descent->after_record = far_distances(floor, spot_count);
    descent->after_other = far_distances(floor, (size_t)(highest + 1) * spot_count);
    builder->after_taking = far_distances(floor, 2 * (size_t)builder->roads->lane_count);
    builder->near = arena_take(&floor->arena, spot_count, sizeof *builder->near);
    if (floor->arena.failed)
        return effort_halt(floor->effort, HALT_MEMORY);
    find_near_holes(builder);
    for (uint32_t level = 0, first = 0, end = 0; level <= highest; level++, first = end) {
        while (end < floor->reachable && floor->levels[floor->by_level[end]] == level)
            end++;
        bound_other_steps(builder, level, first, end);
        for (uint32_t i = first; i < end; i++) {
            const uint32_t spot = floor->by_level[i];
            descent->after_record[spot] = bound_after_record(builder, spot, false, 0, false);
            bound_runs_into(builder, spot);
        }
        if (!effort_spend(floor->effort, 20 * (end - first)))
            return false;
    }
    return true;
}

/* Floods from `ahead` to the car's other neighbours without passing the car, and no further. */
static void measure_detours(const Roads *roads, uint32_t car, uint32_t ahead, Flood *detours)
{
    flood_start_at(detours, ahead);
    flood_block(detours, car);
    FOR_EACH_NEIGHBOUR (behind, roads, car)
        while (!flood_has(detours, behind) && detours->expanded < detours->count)
            flood_expand(detours, roads, detours->queue[detours->expanded++]);
}

/* Lowers the bounds of the arcs into `car` by way of each arc out of it whose bound has fallen. */
static bool relax_arcs(Builder *builder, uint32_t car, Distance *used, Flood *detours)
{
    const Roads *roads = builder->roads;
    Distance *bounds = builder->descent->after_run;
    bool has_fallen = false;
    for (Arc arc = roads->starts[car]; arc < roads->starts[car + 1]; arc++) {
        if (bounds[arc] == used[arc])
            continue;
        used[arc] = bounds[arc];
        has_fallen = true;
        measure_detours(roads, car, roads->neighbours[arc], detours);
        FOR_EACH_NEIGHBOUR (behind, roads, car)
            if (flood_has(detours, behind))
                lower(&bounds[arc_between(roads, behind, car)],
                      1 + (int)detours->spots[behind].distance + bounds[arc]);
        builder->floor->effort->work += 2 * (uint64_t)detours->count;
    }
    return has_fallen;
}

/* A single hole is always just behind the car, so the last arc is the whole state, and the bound
 * is exact. */
static bool bound_one_hole(Builder *builder)
{
    Floor *floor = builder->floor;
    const Roads *roads = builder->roads;
    Distance *used = far_distances(floor, 2 * (size_t)roads->lane_count);
    Flood detours = flood_open(roads->spot_count, &floor->arena);
    if (floor->arena.failed)
        return effort_halt(floor->effort, HALT_MEMORY);
    for (Arc arc = 0; arc < 2 * roads->lane_count; arc++)
        if (floor->levels[roads->neighbours[arc]] == 0)
            builder->descent->after_run[arc] = 0;
    for (bool has_fallen = true; has_fallen;) {
        has_fallen = false;
        for (uint32_t i = 0; i < floor->reachable; i++) {
            has_fallen |= relax_arcs(builder, floor->by_level[i], used, &detours);
            if (!effort_spend(floor->effort, 1))
                return false;
        }
    }
    return true;
}

bool descent_build(Descent *descent, Floor *floor, Distance highest)
{
    const Roads *roads = floor->roads;
    *descent = (Descent){floor, .after_run = far_distances(floor, 2 * (size_t)roads->lane_count)};
    Builder builder = {.descent = descent, .floor = floor, .roads = roads};
    return floor->hole_count == 1 ? bound_one_hole(&builder) : bound_many_holes(&builder, highest);
}
