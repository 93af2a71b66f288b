#include "puzzles/garage/roads.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A counting sort on one end. It is stable, so two of them sort by both ends in linear time. */
static void sort_by_end(const Lane *lanes, Lane *sorted, size_t count, int end, Roads *roads)
{
    uint32_t *starts = roads->starts;
    memset(starts, 0, (roads->spot_count + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[lanes[i].ends[end]]++;
    for (uint32_t spot = 0; spot < roads->spot_count; spot++)
        starts[spot + 1] += starts[spot];
    for (size_t i = count; i-- > 0;)
        sorted[--starts[lanes[i].ends[end]]] = lanes[i];
}

static void keep_distinct(Roads *roads, const Lane *sorted)
{
    uint32_t kept = 0;
    for (uint32_t spot = 0, i = 0; spot < roads->spot_count; spot++) {
        const uint32_t end = roads->starts[spot + 1];
        roads->starts[spot] = kept;
        for (; i < end; i++) {
            const uint32_t other = sorted[i].ends[1];
            if (other != spot && (i + 1 == end || other != sorted[i + 1].ends[1]))
                roads->neighbours[kept++] = other;
        }
    }
    roads->starts[roads->spot_count] = kept;
    roads->lane_count = kept / 2;
}

/* The width of the grid that the lanes form, or 0. Typed-out lanes are often a grid's. */
static uint32_t find_width(const Roads *roads)
{
    uint32_t width = 1;
    for (uint32_t spot = 0; spot < roads->spot_count; spot++)
        FOR_EACH_NEIGHBOUR (other, roads, spot)
            if (other > spot + width)
                width = other - spot;
    if (width == 1)
        width = roads->spot_count;
    if (width == 0 || roads->spot_count % width != 0)
        return 0;
    uint32_t grid_lane_count = 0;
    for (uint32_t spot = 0; spot < roads->spot_count; spot++) {
        const uint32_t others[] = {(spot + 1) % width ? spot + 1 : UINT32_MAX, spot + width};
        for (int i = 0; i < 2 && roads_degree(roads, spot) > 0; i++) {
            if (others[i] >= roads->spot_count || roads_degree(roads, others[i]) == 0)
                continue;
            if (!roads_join(roads, spot, others[i]))
                return 0;
            grid_lane_count++;
        }
    }
    return grid_lane_count == roads->lane_count ? width : 0;
}

bool roads_build(Roads *roads, uint32_t spot_count, const Lane *lanes, size_t lane_count,
                 Arena *arena)
{
    const size_t count = 2 * lane_count;
    *roads = (Roads){
        .spot_count = spot_count,
        .starts = arena_take(arena, spot_count + 1, sizeof *roads->starts),
        .neighbours = arena_take(arena, count, sizeof *roads->neighbours),
    };
    Lane *one_way = arena_take(arena, 2 * count, sizeof *one_way);
    if (!roads->starts || !roads->neighbours || !one_way)
        return false;
    for (size_t i = 0; i < lane_count; i++) {
        const Lane lane = lanes[i];
        one_way[2 * i] = lane;
        one_way[2 * i + 1] = (Lane){{lane.ends[1], lane.ends[0]}};
    }
    sort_by_end(one_way, one_way + count, count, 1, roads);
    sort_by_end(one_way + count, one_way, count, 0, roads);
    keep_distinct(roads, one_way);
    arena_release(arena, one_way);
    roads->width = find_width(roads);
    return true;
}

size_t grid_lanes(uint32_t spot_count, uint32_t width, Lane *lanes)
{
    size_t count = 0;
    for (uint32_t spot = 0; spot < spot_count; spot++) {
        if (spot % width > 0)
            lanes[count++] = (Lane){{spot - 1, spot}};
        if (spot >= width)
            lanes[count++] = (Lane){{spot - width, spot}};
    }
    return count;
}

uint32_t roads_most_lanes(const Roads *roads)
{
    uint32_t most = 0;
    for (uint32_t spot = 0; spot < roads->spot_count; spot++)
        most = MAX(most, roads_degree(roads, spot));
    return most;
}

static int compare_spots(const void *left, const void *right)
{
    return (int)*(const uint32_t *)left - (int)*(const uint32_t *)right;
}

bool roads_join(const Roads *roads, uint32_t one, uint32_t other)
{
    return bsearch(&other, &roads->neighbours[roads->starts[one]],
                   roads->starts[one + 1] - roads->starts[one], sizeof other, compare_spots);
}

size_t roads_spread(const Roads *roads, uint32_t *reached, size_t count, uint32_t *distances)
{
    for (size_t head = 0; head < count; head++) {
        const uint32_t spot = reached[head];
        for (uint32_t i = roads->starts[spot]; i < roads->starts[spot + 1]; i++) {
            const uint32_t neighbour = roads->neighbours[i];
            if (distances[neighbour] == ROADS_UNREACHED) {
                distances[neighbour] = distances[spot] + 1;
                reached[count++] = neighbour;
            }
        }
    }
    return count;
}

size_t roads_measure(const Roads *roads, const bool *is_source, uint32_t *reached,
                     uint32_t *distances)
{
    size_t count = 0;
    for (uint32_t spot = 0; spot < roads->spot_count; spot++) {
        distances[spot] = is_source[spot] ? 0 : ROADS_UNREACHED;
        if (is_source[spot])
            reached[count++] = spot;
    }
    return roads_spread(roads, reached, count, distances);
}
