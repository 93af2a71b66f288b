#include "puzzles/garage/plan/invariants.h"

#include <string.h>

/* Spots that lanes join, and tables by kind that are all zero between regions. */
typedef struct {
    const Garage *garage;
    const Roads *roads;
    uint32_t *spots;
    size_t count;
    uint32_t *distances; /* from the region's first spot */
    int32_t *surplus;
    uint32_t *home; /* the final spot, plus one */
} Region;

static bool keeps_its_cars(const Region *region)
{
    const Garage *garage = region->garage;
    for (size_t i = 0; i < region->count; i++) {
        region->surplus[garage->initial[region->spots[i]]]++;
        region->surplus[garage->final[region->spots[i]]]--;
    }
    for (size_t i = 0; i < region->count; i++)
        if (region->surplus[garage->initial[region->spots[i]]] != 0)
            return false;
    return true;
}

/* Whether every lane joins a spot at an even distance to one at an odd distance. */
static bool is_chequered(const Region *region)
{
    const Roads *roads = region->roads;
    for (size_t i = 0; i < region->count; i++) {
        const uint32_t spot = region->spots[i];
        for (uint32_t k = roads->starts[spot]; k < roads->starts[spot + 1]; k++)
            if (region->distances[spot] == region->distances[roads->neighbours[k]])
                return false;
    }
    return true;
}

/* With distinct cars and one empty spot, each move is one swap and changes the colour of the empty
 * spot. So the swaps that are needed must be even exactly if it ends on the colour it starts on. */
static bool has_wrong_parity(const Region *region)
{
    const Garage *garage = region->garage;
    bool is_distinct = true;
    size_t parity = region->count;
    for (size_t i = 0; i < region->count; i++) {
        const uint32_t spot = region->spots[i];
        is_distinct &= region->home[garage->final[spot]] == 0;
        region->home[garage->final[spot]] = spot + 1;
        if ((garage->initial[spot] == GARAGE_EMPTY) != (garage->final[spot] == GARAGE_EMPTY))
            parity += region->distances[spot];
    }
    /* A permutation takes as many swaps as it has items, less its cycles. */
    for (size_t i = 0; i < region->count; i++) {
        uint32_t *home = &region->home[garage->initial[region->spots[i]]];
        parity -= *home != 0;
        while (*home != 0) {
            const uint32_t next_kind = garage->initial[*home - 1];
            *home = 0;
            home = &region->home[next_kind];
        }
    }
    return is_distinct && parity % 2 == 1 && is_chequered(region);
}

static bool is_full_and_wrong(const Region *region)
{
    const Garage *garage = region->garage;
    bool is_wrong = false;
    for (size_t i = 0; i < region->count; i++) {
        if (garage->initial[region->spots[i]] == GARAGE_EMPTY)
            return false;
        is_wrong |= garage->initial[region->spots[i]] != garage->final[region->spots[i]];
    }
    return is_wrong;
}

static bool is_stuck(const Region *region, GarageStuck *why)
{
    if (!keeps_its_cars(region))
        *why = GARAGE_STUCK_CUT_OFF;
    else if (is_full_and_wrong(region))
        *why = GARAGE_STUCK_EXHAUSTED;
    else if (has_wrong_parity(region))
        *why = GARAGE_STUCK_PARITY;
    else
        return false;
    return true;
}

void check_invariants(const Garage *garage, const Roads *roads, Arena *scratch,
                      GarageAnswer *answer)
{
    Region region = {
        .garage = garage,
        .roads = roads,
        .spots = arena_take(scratch, garage->spot_count, sizeof *region.spots),
        .distances = arena_take(scratch, garage->spot_count, sizeof *region.distances),
        .surplus = arena_take_zeroed(scratch, garage->kind_count, sizeof *region.surplus),
        .home = arena_take_zeroed(scratch, garage->kind_count, sizeof *region.home),
    };
    if (scratch->failed)
        return;
    memset(region.distances, 0xFF, garage->spot_count * sizeof *region.distances);
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        if (region.distances[spot] != ROADS_UNREACHED)
            continue;
        region.spots[0] = spot;
        region.distances[spot] = 0;
        region.count = roads_spread(roads, region.spots, 1, region.distances);
        if (is_stuck(&region, &answer->stuck)) {
            answer->bounds.outcome = OUTCOME_UNSOLVABLE;
            answer->stuck_spot = spot;
            return;
        }
    }
}
