#include "puzzles/garage/rearrange/zone.h"

#include <string.h>
#include <sys/param.h>

static GarageMove find_stray(const Garage *garage)
{
    GarageMove move = {NO_SPOT, NO_SPOT};
    uint32_t count = 0, wrong = 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        const bool is_empty = garage->initial[spot] == GARAGE_EMPTY;
        wrong += garage->initial[spot] != garage->final[spot];
        if (is_empty != (garage->final[spot] == GARAGE_EMPTY)) {
            *(is_empty ? &move.to : &move.from) = spot;
            count++;
        }
    }
    return count == 2 && wrong > 2 && roads_join(garage->roads, move.from, move.to)
               ? move
               : (GarageMove){NO_SPOT, NO_SPOT};
}

bool survey_open(Survey *survey, const GarageProblem *problem, bool is_chequered, Arena *arena)
{
    const uint32_t spot_count = problem->garage->spot_count;
    *survey = (Survey){
        .problem = problem,
        .is_chequered = is_chequered,
        .stray = find_stray(problem->garage),
        .settled = arena_take(arena, spot_count, sizeof *survey->settled),
        .places = arena_take(arena, spot_count, sizeof *survey->places),
        .flood = flood_open(spot_count, arena),
        .kinds = arena_take_zeroed(arena, problem->garage->kind_count, sizeof *survey->kinds),
    };
    if (arena->failed)
        return false;
    memset(survey->places, 0xFF, spot_count * sizeof *survey->places);
    memcpy(survey->settled, problem->garage->initial, spot_count * sizeof *survey->settled);
    if (survey->stray.from != NO_SPOT) {
        survey->settled[survey->stray.to] = survey->settled[survey->stray.from];
        survey->settled[survey->stray.from] = GARAGE_EMPTY;
    }
    return true;
}

/* ---- The zone itself ---- */

void zone_clear(Zone *zone, Survey *survey)
{
    for (int i = 0; i < zone->spot_count + zone->gate_count; i++)
        survey->places[zone->spots[i]] = ROADS_UNREACHED;
    zone->spot_count = zone->gate_count = zone->source_count = zone->least_outside = 0;
}

bool zone_add(Zone *zone, Survey *survey, uint32_t spot)
{
    if (survey->places[spot] != ROADS_UNREACHED)
        return true;
    if (zone->spot_count == ZONE_MAX_SPOTS)
        return false;
    zone->spots[survey->places[spot] = zone->spot_count++] = spot;
    return true;
}

static bool find_gates(Zone *zone, Survey *survey)
{
    for (int i = 0; i < zone->spot_count; i++)
        FOR_EACH_NEIGHBOUR (spot, survey->problem->garage->roads, zone->spots[i]) {
            if (survey->places[spot] != ROADS_UNREACHED)
                continue;
            if (zone->gate_count == ZONE_MAX_GATES)
                return false;
            survey->places[spot] = zone->spot_count + zone->gate_count++;
            zone->spots[survey->places[spot]] = spot;
        }
    return true;
}

static bool draw_lanes(Zone *zone, const Survey *survey, Arena *arena)
{
    const uint32_t count = zone->spot_count + zone->gate_count;
    Lane *lanes = arena_take(arena, zone->spot_count * count, sizeof *lanes);
    size_t lane_count = 0;
    for (uint32_t i = 0; lanes && i < (uint32_t)zone->spot_count; i++)
        FOR_EACH_NEIGHBOUR (spot, survey->problem->garage->roads, zone->spots[i])
            if (survey->places[spot] != ROADS_UNREACHED && survey->places[spot] > i)
                lanes[lane_count++] = (Lane){{i, survey->places[spot]}};
    return (lanes && roads_build(&zone->roads, count, lanes, lane_count, arena)) ||
           effort_halt(survey->problem->effort, HALT_MEMORY);
}

static void number_kinds(Zone *zone, Survey *survey, const uint32_t *initial, const uint32_t *final)
{
    uint32_t *numbers = survey->kinds;
    memset(zone->counts, 0, sizeof zone->counts);
    memset(zone->is_plentiful, 0, sizeof zone->is_plentiful);
    zone->kind_count = ZONE_OUTSIDER + 1;
    for (int i = 0; i < zone->spot_count; i++) {
        const uint32_t kind = initial[zone->spots[i]];
        if (kind != GARAGE_EMPTY && numbers[kind] == 0)
            numbers[kind] = zone->kind_count++;
        zone->counts[zone->initial[i] = numbers[kind]]++;
    }
    for (uint32_t spot = 0; zone->gate_count > 0 && spot < survey->problem->garage->spot_count;
         spot++)
        if (survey->places[spot] >= (uint32_t)zone->spot_count && initial[spot] != GARAGE_EMPTY)
            zone->is_plentiful[numbers[initial[spot]] ? numbers[initial[spot]] : ZONE_OUTSIDER] =
                true;
    for (int i = 0; i < zone->spot_count; i++)
        zone->final[i] = numbers[final[zone->spots[i]]];
    for (int i = 0; i < zone->spot_count; i++)
        numbers[initial[zone->spots[i]]] = 0;
}

/* The pool is one more spot, beside all that have a gate. */
static void measure_kind(Zone *zone, int kind)
{
    const int pool = zone->spot_count;
    uint8_t *distances = zone->distances[kind], queue[ZONE_MAX_SPOTS + 1];
    int count = 0;
    for (int i = 0; i <= pool; i++) {
        distances[i] = UINT8_MAX;
        if (i < pool ? zone->final[i] == kind : zone->is_plentiful[kind])
            distances[queue[count++] = i] = 0;
    }
    for (int head = 0; head < count; head++) {
        const int spot = queue[head], last = spot < pool ? spot : pool + zone->gate_count - 1;
        for (uint32_t at = zone->roads.starts[spot]; at < zone->roads.starts[last + 1]; at++) {
            const int next =
                (int)zone->roads.neighbours[at] < pool ? (int)zone->roads.neighbours[at] : pool;
            if (distances[next] == UINT8_MAX)
                distances[queue[count++] = next] = distances[spot] + 1;
        }
    }
}

bool zone_draw_closed(Zone *zone, Survey *survey, const uint32_t *initial, const uint32_t *final,
                      Arena *arena)
{
    if (!draw_lanes(zone, survey, arena))
        return false;
    number_kinds(zone, survey, initial, final);
    for (int kind = ZONE_OUTSIDER; kind < zone->kind_count; kind++)
        measure_kind(zone, kind);
    return effort_spend(survey->problem->effort,
                        zone->kind_count * zone->roads.lane_count / 2 + 100);
}

/* ---- The ways outside ---- */

bool zone_is_far_source(const Zone *zone, const Survey *survey, uint32_t spot)
{
    for (int source = 0; source < zone->source_count; source++)
        if (zone->sources[source] == spot)
            return false;
    return survey->settled[spot] == GARAGE_EMPTY;
}

void survey_outside(Survey *survey, const Zone *zone, int gate, int far_count)
{
    const Garage *garage = survey->problem->garage;
    int near_left = zone->gate_count + zone->source_count,
        far_left = far_count < zone->far_count ? far_count : zone->far_count;
    flood_start_at(&survey->flood, zone->spots[zone->spot_count + gate]);
    for (uint32_t head = 0; head < survey->flood.count && (near_left > 0 || far_left > 0); head++) {
        const uint32_t spot = survey->flood.queue[head];
        near_left -= survey->places[spot] != ROADS_UNREACHED;
        if (survey->settled[spot] == GARAGE_EMPTY)
            --*(zone_is_far_source(zone, survey, spot) ? &far_left : &near_left);
        FOR_EACH_NEIGHBOUR (next, garage->roads, spot)
            if (survey->places[next] >= (uint32_t)zone->spot_count)
                flood_add(&survey->flood, next, spot);
        effort_spend(survey->problem->effort, 1 + roads_degree(garage->roads, spot) / 8);
    }
}

static int way_to(const Survey *survey, uint32_t spot)
{
    return (int)MIN(flood_distance(&survey->flood, spot), ZONE_NO_WAY);
}

/* A stray sets out from beside its source. Among the far ones, it counts only if it is nearest. */
static void measure_stray(Zone *zone, const Survey *survey, int gate)
{
    const int way = way_to(survey, survey->stray.to);
    for (int source = 0; source < zone->source_count; source++)
        if (zone->sources[source] == survey->stray.from) {
            zone->setting_out[source][gate] = way;
            return;
        }
    zone->setting_out[ZONE_FAR_SOURCE][gate] = MIN(way, zone->to_gates[ZONE_FAR_SOURCE][gate]);
}

static void measure_ways(Zone *zone, Survey *survey)
{
    for (int source = 0; source <= ZONE_FAR_SOURCE; source++)
        zone->to_nearest_gate[source] = ZONE_NO_WAY;
    for (int gate = 0; gate < zone->gate_count && survey->problem->effort->halt == HALT_NONE;
         gate++) {
        survey_outside(survey, zone, gate, 1);
        for (int other = 0; other < zone->gate_count; other++)
            zone->between_gates[gate][other] =
                way_to(survey, zone->spots[zone->spot_count + other]);
        uint32_t far = 0;
        while (far < survey->flood.count &&
               !zone_is_far_source(zone, survey, survey->flood.queue[far]))
            far++;
        for (int source = 0; source <= ZONE_FAR_SOURCE; source++) {
            int way = ZONE_NO_WAY;
            if (source == ZONE_FAR_SOURCE && far < survey->flood.count)
                way = way_to(survey, survey->flood.queue[far]);
            else if (source < ZONE_FAR_SOURCE && source < zone->source_count)
                way = way_to(survey, zone->sources[source]);
            zone->setting_out[source][gate] = zone->to_gates[source][gate] = way;
            if (way < zone->to_nearest_gate[source])
                zone->to_nearest_gate[source] = way;
        }
        if (survey->stray.from != NO_SPOT &&
            survey->places[survey->stray.from] >= (uint32_t)zone->spot_count)
            measure_stray(zone, survey, gate);
    }
}

/* Takes the nearest empty spots, but not some of a crowd that is all as near. The survey holds the
 * distances from the zone. */
static void choose_sources(Zone *zone, const Survey *survey)
{
    for (uint32_t i = zone->spot_count; i < survey->flood.count; i++) {
        const uint32_t spot = survey->flood.queue[i];
        if (survey->settled[spot] != GARAGE_EMPTY)
            continue;
        if (zone->source_count == ZONE_MAX_SOURCES) {
            while (zone->source_count > 0 &&
                   way_to(survey, zone->sources[zone->source_count - 1]) == way_to(survey, spot))
                zone->source_count--;
            return;
        }
        zone->sources[zone->source_count++] = spot;
    }
}

/* ---- What a swap costs outside ---- */

/* Whether the zone's cars, which all differ, need an odd number of swaps and its empty spots
 * none. */
static bool is_odd(const Zone *zone, const Survey *survey)
{
    uint32_t kinds[ZONE_MAX_SPOTS];
    for (int i = 0; i < zone->spot_count; i++)
        kinds[i] = survey->settled[zone->spots[i]];
    int swaps = 0;
    for (int i = 0; i < zone->spot_count; i++) {
        const uint32_t wanted = survey->problem->garage->final[zone->spots[i]];
        if (kinds[i] == wanted)
            continue;
        if (kinds[i] == GARAGE_EMPTY || wanted == GARAGE_EMPTY)
            return false;
        for (int other = i + 1; other < zone->spot_count; other++)
            kinds[other] = kinds[other] == wanted ? kinds[i] : kinds[other];
        swaps++;
    }
    return swaps % 2 == 1;
}

/* How a stray changes the crossings still to come at the edge just short of `distance`. It has made
 * one. But if that brought in a car that must leave again, it was in vain. */
static int stray_crossings(const Survey *survey, int distance)
{
    if (survey->stray.from == NO_SPOT)
        return 0;
    const int home = way_to(survey, survey->stray.from), now = way_to(survey, survey->stray.to);
    if (home == now || MAX(home, now) != distance)
        return 0;
    return now > home && survey->kinds[survey->settled[survey->stray.to]] == 0 ? 1 : -1;
}

/* One empty spot that ends where it began cannot swap two cars of a chequered garage. So the edge
 * of any region of distinct cars around an odd zone is crossed four times, or twice if the region
 * holds one empty spot. The regions here are the spots within each distance of the zone. */
static int crossings_outside(const Zone *zone, Survey *survey)
{
    const uint32_t *initial = survey->settled;
    int crossings = 0, empty_count = 0;
    uint32_t count = 0;
    for (; count < survey->flood.count && empty_count < 2; count++) {
        const uint32_t spot = survey->flood.queue[count];
        if (way_to(survey, spot) > 1 &&
            way_to(survey, spot) > way_to(survey, survey->flood.queue[count - 1]))
            crossings += 4 - 2 * empty_count + stray_crossings(survey, way_to(survey, spot));
        if (initial[spot] == GARAGE_EMPTY)
            empty_count++;
        else if (survey->kinds[initial[spot]]++ > 0)
            break;
    }
    while (count > 0)
        survey->kinds[initial[survey->flood.queue[--count]]] = 0;
    return crossings > 0 && is_odd(zone, survey) ? crossings : 0;
}

bool zone_draw(Zone *zone, Survey *survey, Arena *arena)
{
    const Garage *garage = survey->problem->garage;
    if (!find_gates(zone, survey) ||
        !zone_draw_closed(zone, survey, garage->initial, garage->final, arena))
        return false;
    Flood *flood = &survey->flood;
    flood_start(flood);
    for (int i = 0; i < zone->spot_count; i++)
        flood_add(flood, zone->spots[i], zone->spots[i]);
    for (uint32_t i = 0; i < flood->count; i++)
        flood_expand(flood, garage->roads, flood->queue[i]);
    choose_sources(zone, survey);
    zone->far_count =
        (int)survey->problem->empty_count - zone->counts[GARAGE_EMPTY] - zone->source_count;
    zone->least_outside = survey->is_chequered ? crossings_outside(zone, survey) : 0;
    measure_ways(zone, survey);
    return effort_spend(survey->problem->effort,
                        garage->spot_count + garage->roads->lane_count / 4);
}
