/* The Hungarian method as a flow on the lanes, which needs no table of distances. Flow may only go
 * down a slope of the potentials, or cancel other flow. When no source can reach a free sink that
 * way, the potentials of all that they can reach rise by one. */
#include "puzzles/garage/rearrange/matching.h"

#include <string.h>

#define UNSEEN UINT32_MAX
#define ORIGIN (UINT32_MAX - 1)

SpotsByKind sort_by_kind(const Garage *garage, const uint32_t *kinds, Arena *arena)
{
    const uint32_t any = garage->kind_count;
    SpotsByKind sorted = {arena_take_zeroed(arena, any + 2, sizeof *sorted.starts),
                          arena_take(arena, garage->spot_count, sizeof *sorted.spots)};
    if (arena->failed)
        return sorted;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        sorted.starts[kinds[spot] == GARAGE_ANY ? any : kinds[spot]]++;
    for (uint32_t kind = 0; kind <= any; kind++)
        sorted.starts[kind + 1] += sorted.starts[kind];
    for (uint32_t spot = garage->spot_count; spot-- > 0;)
        sorted.spots[--sorted.starts[kinds[spot] == GARAGE_ANY ? any : kinds[spot]]] = spot;
    return sorted;
}

bool matching_open(Matching *matching, const Roads *roads, Effort *effort, Arena *arena)
{
    const uint32_t spot_count = roads->spot_count, end_count = roads->starts[spot_count];
    *matching = (Matching){
        .roads = roads,
        .effort = effort,
        .potentials = arena_take(arena, spot_count, sizeof *matching->potentials),
        .flows = arena_take(arena, end_count, sizeof *matching->flows),
        .opposites = arena_take(arena, end_count, sizeof *matching->opposites),
        .surpluses = arena_take(arena, spot_count, sizeof *matching->surpluses),
        .entries = arena_take(arena, spot_count, sizeof *matching->entries),
        .reached = arena_take(arena, spot_count, sizeof *matching->reached),
    };
    if (arena->failed)
        return false;
    effort_spend(effort, spot_count + end_count / 2);
    /* Neighbours are in ascending order, so each spot's are met here in their own order. */
    uint32_t *next = memcpy(matching->entries, roads->starts, spot_count * sizeof *next);
    for (uint32_t end = 0; end < end_count; end++)
        matching->opposites[end] = next[roads->neighbours[end]]++;
    memset(matching->entries, 0xFF, spot_count * sizeof *matching->entries);
    return true;
}

static void send_to(Matching *matching, uint32_t sink)
{
    uint32_t spot = sink;
    for (uint32_t lane; (lane = matching->entries[spot]) != ORIGIN;) {
        matching->flows[lane]++;
        matching->flows[matching->opposites[lane]]--;
        spot = matching->roads->neighbours[matching->opposites[lane]];
    }
    matching->surpluses[spot] = matching->surpluses[sink] = 0;
}

/* Looks for a free sink among the spots that this round has not reached, and adds to those. */
static bool match_source(Matching *matching, uint32_t source, size_t *count)
{
    const Roads *roads = matching->roads;
    matching->entries[source] = ORIGIN;
    matching->reached[(*count)++] = source;
    for (size_t head = *count - 1; head < *count; head++) {
        const uint32_t spot = matching->reached[head];
        effort_spend(matching->effort, 1 + roads_degree(roads, spot) / 8);
        for (uint32_t lane = roads->starts[spot]; lane < roads->starts[spot + 1]; lane++) {
            const uint32_t next = roads->neighbours[lane];
            if (matching->entries[next] != UNSEEN ||
                (matching->potentials[next] >= matching->potentials[spot] &&
                 matching->flows[lane] >= 0))
                continue;
            matching->entries[next] = lane;
            matching->reached[(*count)++] = next;
            if (matching->surpluses[next] < 0) {
                send_to(matching, next);
                return true;
            }
        }
    }
    return false;
}

int64_t matching_solve(Matching *matching, SpotList sources, SpotList sinks, uint32_t highest,
                       uint64_t work)
{
    const uint32_t spot_count = matching->roads->spot_count;
    Effort *effort = matching->effort;
    const uint64_t end = effort->work + work;
    memset(matching->potentials, 0, spot_count * sizeof *matching->potentials);
    memset(matching->surpluses, 0, spot_count * sizeof *matching->surpluses);
    memset(matching->flows, 0, matching->roads->starts[spot_count] * sizeof *matching->flows);
    effort_spend(effort, (spot_count + matching->roads->lane_count) / 16 +
                             (sources.count + sinks.count) / 4);
    for (size_t i = 0; i < sinks.count; i++)
        matching->surpluses[sinks.spots[i]]--;
    size_t unmatched = 0;
    for (size_t i = 0; i < sources.count; i++)
        unmatched += ++matching->surpluses[sources.spots[i]];

    int64_t bound = 0;
    for (uint32_t height = 0;
         unmatched > 0 && effort->work < end && effort_spend(effort, 1 + sources.count / 8);) {
        const size_t before = unmatched;
        size_t count = 0;
        for (size_t i = 0; i < sources.count; i++) {
            const uint32_t source = sources.spots[i];
            if (matching->surpluses[source] > 0 && matching->entries[source] == UNSEEN)
                unmatched -= match_source(matching, source, &count);
        }
        const bool rises = unmatched == before && height < highest;
        for (size_t i = 0; i < count; i++) {
            matching->entries[matching->reached[i]] = UNSEEN;
            matching->potentials[matching->reached[i]] += rises;
        }
        if (unmatched == before && !rises)
            break;
        height += rises;
        bound += rises ? (int64_t)unmatched : 0;
    }
    matching->unmatched = unmatched;
    return bound;
}

uint32_t matching_follow(Matching *matching, uint32_t source)
{
    const Roads *roads = matching->roads;
    uint32_t spot = source;
    for (uint32_t lane = roads->starts[spot]; lane < roads->starts[spot + 1];) {
        effort_spend(matching->effort, 1);
        if (matching->flows[lane] <= 0) {
            lane++;
            continue;
        }
        matching->flows[lane]--;
        spot = roads->neighbours[lane];
        lane = roads->starts[spot];
    }
    return spot;
}
