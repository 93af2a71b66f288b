/* A small change in a large garage. Most of a plan is empty spots on their way there and back, by
 * any of countless routes, which drowns a search of the whole garage.
 *
 * So this solves a zone around the misplaced cars, with the rest in outline, for a lower bound.
 * Then it tries to match the bound with a real plan: fetch the empty spots that the outline used,
 * solve the zone by itself, and take them back the way they came. If that fails, the zone grows
 * by its gates. */
#include "puzzles/garage/engines.h"
#include "puzzles/garage/plan/shorten.h"
#include "puzzles/garage/rearrange/estimate.h"
#include "puzzles/garage/rearrange/zone_search.h"

#include <string.h>

enum { MAX_MISPLACED = 32, MAX_BYTES = 192 << 20 };

typedef struct {
    const GarageProblem *problem;
    Arena arena;
    int parity;
    Survey survey;

    Zone *zone; /* the one in use: open, or closed around the empty spots that were fetched */
    bool is_closed;
    Arena zone_arena;
    ZoneSearch search;
    bool is_searching;
    uint32_t next_spots[ZONE_MAX_SPOTS + ZONE_MAX_GATES]; /* of the next open zone */
    int next_count;

    /* The garage once the empty spots are fetched, and as it must be before they go back. */
    uint32_t *fetched, *solved;
    bool has_stray; /* outside the open zone, so that its move ends the plan */
    GarageMove *moves;
    size_t move_count;
    uint32_t extra_spots[ZONE_MAX_SPOTS]; /* what the closed zone adds to the open one */
    int extra_count;
} Local;

static bool reserve_moves(Local *local, size_t more)
{
    return ARENA_RESIZE(&local->arena, local->moves, local->move_count + more) ||
           effort_halt(local->problem->effort, HALT_MEMORY);
}

/* ---- From the outline's plan to a real one ---- */

static void add_extra(Local *local, uint32_t spot)
{
    for (int i = 0; i < local->extra_count; i++)
        if (local->extra_spots[i] == spot)
            return;
    if (local->extra_count < ZONE_MAX_SPOTS)
        local->extra_spots[local->extra_count++] = spot;
}

/* Where a source's empty spot is at first. */
static uint32_t origin_of(const Local *local, uint32_t source)
{
    return source == local->survey.stray.from ? local->survey.stray.to : source;
}

/* The empty spot of the nearest far source that still has it, or NO_SPOT. */
static uint32_t find_far_source(const Local *local)
{
    const Survey *survey = &local->survey;
    for (uint32_t i = 0; i < survey->flood.count; i++) {
        const uint32_t source = survey->flood.queue[i], spot = origin_of(local, source);
        bool is_free = flood_has(&survey->flood, spot) &&
                       zone_is_far_source(local->zone, survey, source) &&
                       local->fetched[spot] == GARAGE_EMPTY;
        for (int k = 0; is_free && k < local->extra_count; k++)
            is_free = local->extra_spots[k] != spot;
        if (is_free)
            return spot;
    }
    return NO_SPOT;
}

/* Brings an empty spot to the gate, or as near as the empty spots already there allow. One that is
 * on the way goes ahead, and this one takes its place. */
static bool fetch(Local *local, int source, int gate, int fetched_count)
{
    Survey *survey = &local->survey;
    survey_outside(survey, local->zone, gate, 1 + fetched_count + local->extra_count);
    const uint32_t origin = source == ZONE_FAR_SOURCE
                                ? find_far_source(local)
                                : origin_of(local, local->zone->sources[source]);
    if (origin == NO_SPOT || local->fetched[origin] != GARAGE_EMPTY ||
        !reserve_moves(local, flood_distance(&survey->flood, origin)))
        return false;
    uint32_t length = flood_distance(&survey->flood, origin);
    uint32_t *path = arena_take(&local->zone_arena, length + 1, sizeof *path);
    if (!path)
        return effort_halt(local->problem->effort, HALT_MEMORY);
    path[0] = origin;
    for (uint32_t i = 0; i < length; i++)
        path[i + 1] = survey->flood.spots[path[i]].from;
    add_extra(local, path[length]);
    while (length > 0 && local->fetched[path[length]] == GARAGE_EMPTY)
        add_extra(local, path[--length]);
    for (uint32_t end = length, start = length; end > 0; end = start) {
        do
            start--;
        while (local->fetched[path[start]] != GARAGE_EMPTY);
        for (uint32_t i = start; i < end; i++) {
            local->moves[local->move_count++] = (GarageMove){path[i + 1], path[i]};
            local->fetched[path[i]] = local->fetched[path[i + 1]];
            local->fetched[path[i + 1]] = GARAGE_EMPTY;
        }
    }
    return true;
}

/* Fetches the empty spots that the outline's plan borrows, and notes the gates that it uses. */
static bool fetch_all(Local *local)
{
    const Garage *garage = local->problem->garage;
    const Zone *zone = local->zone;
    const ZoneSearch *search = &local->search;
    const uint32_t *parents = search->map.states.parents;
    memcpy(local->fetched, garage->initial, garage->spot_count * sizeof *local->fetched);
    local->move_count = local->extra_count = 0;
    for (uint32_t at = search->goal, count = 0; at != BFS_NONE; at = parents[at]) {
        const ZoneStep step = zone_step(search, at);
        if (step.source >= 0 &&
            !fetch(local, step.source, step.to - zone->spot_count, (int)count++))
            return false;
    }
    for (uint32_t at = search->goal; at != BFS_NONE; at = parents[at]) {
        const ZoneStep step = zone_step(search, at);
        const int outer = step.from > step.to ? step.from : step.to;
        if (outer >= zone->spot_count)
            add_extra(local, zone->spots[outer]);
    }
    memcpy(local->solved, local->fetched, garage->spot_count * sizeof *local->solved);
    for (int i = 0; i < zone->spot_count; i++)
        local->solved[zone->spots[i]] = garage->final[zone->spots[i]];
    return effort_spend(local->problem->effort, garage->spot_count / 8);
}

/* The closed zone's plan goes between the fetching moves and their reverse. */
static void offer_plan(Local *local)
{
    const ZoneSearch *search = &local->search;
    const size_t fetching = local->move_count, middle = zone_step(search, search->goal).cost;
    if (!reserve_moves(local, middle + fetching + 1))
        return;
    GarageMove *moves = local->moves;
    for (size_t i = middle, at = search->goal; i-- > 0; at = search->map.states.parents[at])
        moves[fetching + i] = (GarageMove){local->zone->spots[zone_step(search, at).from],
                                           local->zone->spots[zone_step(search, at).to]};
    for (size_t i = 0; i < fetching; i++)
        moves[2 * fetching + middle - 1 - i] = (GarageMove){moves[i].to, moves[i].from};
    GaragePlan plan = {moves, 2 * fetching + middle};
    if (local->has_stray) {
        moves[plan.count++] = local->survey.stray;
        if (!shorten_plan(local->problem->garage, &plan, local->problem->effort))
            return;
    }
    garage_offer_plan(local->problem, plan.moves, plan.count);
}

/* ---- One zone after another ---- */

static void end_search(Local *local)
{
    if (local->is_searching)
        zone_search_close(&local->search);
    local->is_searching = false;
    arena_release_all(&local->zone_arena);
}

static bool add_spots(Local *local, const uint32_t *spots, int count)
{
    for (int i = 0; i < count; i++)
        if (!zone_add(local->zone, &local->survey, spots[i]))
            return false;
    return true;
}

static void start_search(Local *local, bool is_closed)
{
    local->is_closed = is_closed;
    local->is_searching = true;
    zone_search_open(&local->search, local->zone, local->problem->effort);
}

/* A zone that has one end of the stray's lane needs the other. */
static bool keep_stray_whole(Local *local)
{
    const uint32_t ends[] = {local->survey.stray.from, local->survey.stray.to};
    const uint32_t *places = local->survey.places;
    local->has_stray = ends[0] != NO_SPOT && places[ends[0]] == ROADS_UNREACHED &&
                       places[ends[1]] == ROADS_UNREACHED;
    return ends[0] == NO_SPOT || local->has_stray || add_spots(local, ends, 2);
}

/* False if it would be too large, or no larger than the last. */
static bool open_next_zone(Local *local)
{
    Zone *zone = local->zone;
    end_search(local);
    zone_clear(zone, &local->survey);
    if (local->next_count == 0 || !add_spots(local, local->next_spots, local->next_count) ||
        !keep_stray_whole(local) || !zone_draw(zone, &local->survey, &local->zone_arena))
        return false;
    local->next_count = zone->gate_count > 0 ? zone->spot_count + zone->gate_count : 0;
    memcpy(local->next_spots, zone->spots, sizeof local->next_spots);
    start_search(local, false);
    return true;
}

/* Follows an open zone that is solved. False if its plan cannot be made real. */
static bool close_zone(Local *local)
{
    Zone *zone = local->zone;
    const int count = zone->spot_count;
    if (!fetch_all(local))
        return false;
    end_search(local);
    zone_clear(zone, &local->survey);
    if (!add_spots(local, local->next_spots, count) ||
        !add_spots(local, local->extra_spots, local->extra_count) ||
        !zone_draw_closed(zone, &local->survey, local->fetched, local->solved, &local->zone_arena))
        return false;
    start_search(local, true);
    return true;
}

/* False to retire. */
static bool advance(void *state)
{
    Local *local = state;
    if (!local->is_searching)
        return open_next_zone(local);
    const GarageProblem *problem = local->problem;
    ZoneSearch *search = &local->search;
    const bool goes_on = zone_search_advance(search);
    if (problem->effort->halt != HALT_NONE || state_map_bytes(&search->map) > MAX_BYTES)
        return false;
    const bool is_solved = search->goal != BFS_NONE;
    if (local->is_closed) {
        if (is_solved)
            offer_plan(local);
        if (goes_on && 2 * local->move_count + search->bound <=
                           (size_t)problem->answer->bounds.lower_bound + local->has_stray)
            return true;
        return garage_is_open(problem) && open_next_zone(local);
    }
    if (!goes_on && !is_solved) {
        garage_rule_out_the_rest(problem);
        return false;
    }
    garage_raise_bound(problem, round_to_parity(search->bound, local->parity));
    return goes_on || (garage_is_open(problem) && (close_zone(local) || open_next_zone(local)));
}

/* ---- The engine ---- */

static bool run(void *state, uint64_t work)
{
    return engine_run(((Local *)state)->problem, work, advance, state);
}

static void *open_local(void *context)
{
    const GarageProblem *problem = context;
    const Garage *garage = problem->garage;
    const Arena empty = {.budget = problem->effort->budget};
    Local local = {.problem = problem, .arena = empty, .zone_arena = empty};
    if (count_wrong(garage) > MAX_MISPLACED || !effort_spend(problem->effort, garage->spot_count))
        return NULL;
    local.parity = plan_parity(problem, &local.arena);
    local.zone = arena_take(&local.arena, 1, sizeof *local.zone);
    local.fetched = arena_take(&local.arena, garage->spot_count, sizeof *local.fetched);
    local.solved = arena_take(&local.arena, garage->spot_count, sizeof *local.solved);
    if (survey_open(&local.survey, problem, local.parity >= 0, &local.arena)) {
        local.zone->spot_count = local.zone->gate_count = 0;
        for (uint32_t spot = 0; spot < garage->spot_count; spot++)
            if (local.survey.settled[spot] != garage->final[spot])
                local.next_spots[local.next_count++] = spot;
    }
    return engine_keep(&local, sizeof local, &local.arena, problem->effort);
}

static void close_local(void *state)
{
    Local *local = state;
    end_search(local);
    arena_release_all(&local->arena);
}

const Engine local_engine = {open_local, run, close_local};
