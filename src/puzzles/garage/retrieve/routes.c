/* Searches the routes of one car depth first, under a limit on their cost that rises by rounds.
 *
 * Each step adds a row to the assignment of holes to steps (see journeys.h), which one augmenting
 * path of the Hungarian method brings up to date. So the search never branches on which hole goes
 * where, or in what order, and holes that are too far away to help cost it nothing. */
#include "puzzles/garage/engines.h"
#include "puzzles/garage/retrieve/descent.h"

#include <string.h>
#include <sys/param.h>

enum { MAX_DEGREE = 16, MAX_PASSES = 3 };

/* The route after some steps. */
typedef struct {
    int cost; /* of the steps and their holes */
    int run;
    Distance lowest;
    Arc next_arc; /* to try */
    /* The holes that the last step could choose from: those of the start, and then for each earlier
     * step the one that it left behind and any that passed (see `passes_to_pay`). */
    uint32_t hole_count;
    uint32_t passes;
    Distance *journeys; /* of each hole, to serve the last step */
    int *prices;        /* of each hole: the assignment's dual */
    uint8_t *serves;    /* the step that each hole serves, or 0 */
} Frame;

typedef struct {
    const GarageProblem *problem;
    Floor floor;
    Descent descent;
    uint32_t kind;
    int last_move; /* 1 if the car must also leave */

    Route route;
    Frame frames[ROUTE_MAX_STEPS + 1];
    int length;          /* of the route; -1 between the cars that might be the one */
    uint32_t next_start; /* the next spot to look for such a car in */

    int limit, raise;     /* routes that cost more are cut off; what the last round added */
    int least_cut;        /* among those */
    int least_unplayable; /* among whole routes that gave no plan of that cost */
    uint64_t visits, visits_before; /* in this round and in the last */

    Distance *by_spot; /* room for journeys */
    int *slack;        /* room for the augmenting path, by hole */
    uint32_t *came_from, *tree;
} Search;

/* The goal of "bring one car there": `final` names one spot, and pillars. */
static uint32_t only_named_spot(const Garage *garage)
{
    uint32_t found = NO_SPOT;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        const uint32_t kind = garage->final[spot];
        if (kind == GARAGE_ANY || garage_is_pillar(garage, kind))
            continue;
        if (found != NO_SPOT || kind == GARAGE_EMPTY)
            return NO_SPOT;
        found = spot;
    }
    return found;
}

static bool suits(const Garage *garage)
{
    return !garage->drives && garage->spot_count <= ROUTE_MAX_SPOTS &&
           (garage->final ? only_named_spot(garage) != NO_SPOT : garage->wanted_count == 1) &&
           roads_most_lanes(garage->roads) <= MAX_DEGREE;
}

static bool lay_floor(Search *search)
{
    const Garage *garage = search->problem->garage;
    Floor *floor = &search->floor;
    Arena *arena = &floor->arena;
    const size_t count = garage->spot_count,
                 most_holes = count + (1 + MAX_PASSES) * ROUTE_MAX_STEPS;
    floor->holes = arena_take(arena, count, sizeof *floor->holes);
    floor->levels = arena_take(arena, count, sizeof *floor->levels);
    floor->by_level = arena_take(arena, count, sizeof *floor->by_level);
    floor->around = arena_take_zeroed(arena, 2 * (size_t)garage->roads->lane_count, sizeof(void *));
    floor->queue = arena_take(arena, ROUTE_MAX_SPOTS, sizeof *floor->queue);
    floor->is_queued = arena_take_zeroed(arena, count, sizeof *floor->is_queued);
    search->by_spot = arena_take(arena, count, sizeof *search->by_spot);
    search->slack = arena_take(arena, most_holes, sizeof *search->slack);
    search->came_from = arena_take(arena, most_holes, sizeof *search->came_from);
    search->tree = arena_take(arena, most_holes, sizeof *search->tree);
    if (arena->failed)
        return effort_halt(floor->effort, HALT_MEMORY);

    const uint32_t goal = garage->final ? only_named_spot(garage) : 0;
    uint32_t *levels = floor->queue;
    search->kind = garage->final ? garage->final[goal] : garage->wanted[0];
    search->last_move = !garage->final;
    for (uint32_t spot = 0; spot < count; spot++) {
        levels[spot] = (garage->final ? spot == goal : garage->is_exit[spot]) ? 0 : ROADS_UNREACHED;
        if (levels[spot] == 0)
            floor->by_level[floor->reachable++] = spot;
        if (garage->initial[spot] == GARAGE_EMPTY)
            floor->holes[floor->hole_count++] = spot;
    }
    floor->reachable = roads_spread(floor->roads, floor->by_level, floor->reachable, levels);
    for (uint32_t spot = 0; spot < count; spot++)
        floor->levels[spot] = MIN(levels[spot], ROUTE_FAR);
    return true;
}

static bool is_start(const Search *search, uint32_t spot)
{
    return search->problem->garage->initial[spot] == search->kind &&
           search->floor.levels[spot] < ROUTE_FAR;
}

static void close_routes(void *state)
{
    arena_release_all(&((Search *)state)->floor.arena);
}

static void *open_routes(void *context)
{
    const GarageProblem *problem = context;
    if (!suits(problem->garage))
        return NULL;
    Search *search =
        effort_new_state(problem->effort, sizeof *search, offsetof(Search, floor.arena));
    if (!search)
        return NULL;
    search->problem = problem;
    search->floor = (Floor){problem->garage->roads, problem->effort, .arena = search->floor.arena};
    search->length = -1;
    search->least_cut = search->least_unplayable = ROUTE_FAR;
    bool is_ready = lay_floor(search);
    Distance highest = 0;
    for (uint32_t spot = 0; is_ready && spot < problem->garage->spot_count; spot++)
        if (is_start(search, spot))
            highest = MAX(highest, search->floor.levels[spot]);
    if (is_ready && highest <= ROUTE_MAX_STEPS &&
        descent_build(&search->descent, &search->floor, highest))
        return search;
    close_routes(search);
    return NULL;
}

static bool prepare_frame(Search *search, uint32_t step, uint32_t passes)
{
    Frame *frame = &search->frames[step];
    const size_t hole_count = search->floor.hole_count + (1 + MAX_PASSES) * step;
    frame->hole_count =
        step > 1 ? frame[-1].hole_count + 1 + frame[-1].passes : search->floor.hole_count;
    frame->passes = passes;
    if (!frame->prices) {
        frame->prices = arena_take(&search->floor.arena, hole_count, 2 * sizeof(int));
        if (!frame->prices)
            return effort_halt(search->floor.effort, HALT_MEMORY);
        frame->journeys = (Distance *)(frame->prices + hole_count);
        frame->serves = (uint8_t *)(frame->journeys + hole_count);
    }
    return true;
}

static bool measure_journeys(Search *search, uint32_t step)
{
    Floor *floor = &search->floor;
    Distance *journeys = search->frames[step].journeys, *by_spot = search->by_spot;
    if (!journeys_begin(floor, &search->route, step, by_spot))
        return false;
    for (uint32_t made = step - 1; made > 0; made--) {
        const Frame *frame = &search->frames[made];
        journeys[frame->hole_count] = by_spot[search->route.spots[made - 1]];
        journeys_rewind(floor, &search->route, made, by_spot);
        for (uint32_t pass = 1; pass <= frame->passes; pass++)
            journeys[frame->hole_count + pass] = by_spot[search->route.spots[made]];
    }
    for (uint32_t hole = 0; hole < floor->hole_count; hole++)
        journeys[hole] = by_spot[floor->holes[hole]];
    return true;
}

/* Lowers the slack of the holes that a step could take, and returns the hole with the least that is
 * not yet in the tree. Holes in the tree have a negative slack. */
static uint32_t scan_step(Search *search, uint32_t newest, uint32_t step, int base, uint32_t via)
{
    const Frame *frame = &search->frames[newest];
    const Distance *journeys = search->frames[step].journeys;
    int *slack = search->slack;
    for (uint32_t hole = 0; hole < search->frames[step].hole_count; hole++) {
        const int reduced = base + journeys[hole] + frame->prices[hole];
        if (reduced < slack[hole]) {
            slack[hole] = reduced;
            search->came_from[hole] = via;
        }
    }
    uint32_t best = 0;
    unsigned least = UINT32_MAX;
    for (uint32_t hole = 0; hole < frame->hole_count; hole++) {
        const unsigned rank = 2 * (unsigned)slack[hole] + (frame->serves[hole] != 0);
        best = rank < least ? hole : best;
        least = MIN(rank, least);
    }
    search->floor.effort->work += 1 + frame->hole_count / 4;
    return best;
}

/* Finds the newest step a hole, by the cheapest chain of steps that each take over another's.
 * Returns what that adds to the cost; or, as soon as it passes `most`, a lower bound on that. */
static int augment(Search *search, uint32_t newest, int most)
{
    Frame *frame = &search->frames[newest];
    int *slack = search->slack;
    for (uint32_t hole = 0; hole < frame->hole_count; hole++)
        slack[hole] = 4 * ROUTE_FAR;
    uint32_t hole = scan_step(search, newest, newest, 0, UINT32_MAX), tree_size = 0;
    while (slack[hole] <= most && frame->serves[hole]) {
        const uint32_t step = frame->serves[hole];
        const int base = slack[hole] - search->frames[step].journeys[hole] - frame->prices[hole];
        search->tree[tree_size++] = hole;
        slack[hole] = ~slack[hole];
        hole = scan_step(search, newest, step, base, hole);
    }
    const int added = slack[hole];
    if (added > most)
        return added;
    for (uint32_t i = 0; i < tree_size; i++)
        frame->prices[search->tree[i]] += added - ~slack[search->tree[i]];
    for (; search->came_from[hole] != UINT32_MAX; hole = search->came_from[hole])
        frame->serves[hole] = frame->serves[search->came_from[hole]];
    frame->serves[hole] = newest;
    return added;
}

/* The most that a route worth finding may cost. */
static int most_cost(const Search *search)
{
    const Bounds *bounds = &search->problem->answer->bounds;
    const int most = MIN(search->limit, search->least_unplayable);
    return bounds->has_plan ? MIN(most, bounds->cost - search->last_move - 1) : most;
}

static bool is_cut(Search *search, int cost)
{
    if (cost <= most_cost(search))
        return false;
    search->least_cut = MIN(search->least_cut, cost);
    return true;
}

/* Numbers the holes as journeys.h does. One that only passes goes on to serve its next step. */
static void drop_passes(const Search *search, uint32_t length, uint8_t *serves)
{
    const Frame *last = &search->frames[length];
    for (uint32_t hole = 0; hole < search->floor.hole_count; hole++)
        serves[hole] = length > 0 ? last->serves[hole] : 0;
    for (uint32_t step = 1; step < length; step++) {
        const Frame *frame = &search->frames[step];
        serves[hole_left_by(&search->floor, step)] = last->serves[frame->hole_count];
        for (uint32_t hole = 0, pass = 1; pass <= frame->passes; hole++)
            if (serves[hole] == step)
                serves[hole] = last->serves[frame->hole_count + pass++];
    }
}

static void finish_route(Search *search, uint32_t length)
{
    const Frame *frame = &search->frames[length];
    uint8_t serves[ROUTE_MAX_SPOTS + ROUTE_MAX_STEPS];
    drop_passes(search, length, serves);
    const size_t moves =
        route_offer(&search->floor, &search->route, length, serves, search->problem);
    if (moves > (size_t)frame->cost + search->last_move)
        search->least_unplayable = MIN(search->least_unplayable, frame->cost);
}

/* A car that steps aside and straight back pays two moves to open its spot to other holes, each of
 * which saves a detour. Returns how many must pass for that to gain anything. */
static uint32_t passes_to_pay(Floor *floor, uint32_t spot, uint32_t aside)
{
    const Roads *roads = floor->roads;
    int saving = 0;
    for (Arc arc = roads->starts[spot]; arc < roads->starts[spot + 1]; arc++) {
        const Distance *around =
            roads->neighbours[arc] == aside ? NULL : distances_around(floor, spot, arc);
        FOR_EACH_NEIGHBOUR (other, roads, spot)
            if (around && other != aside)
                saving = MAX(saving, around[other] - 2);
    }
    return saving > 0 ? 2 / saving + 1 : ROUTE_MAX_SPOTS;
}

/* Gives the frame the assignment of the one before it, and finds holes for its step and its passes.
 * Returns the cost so far; or, as soon as it passes `most`, a lower bound on that. */
static int assign_step(Search *search, uint32_t step, int most)
{
    const Frame *before = &search->frames[step - 1];
    Frame *frame = &search->frames[step];
    for (uint32_t hole = 0; hole < frame->hole_count; hole++) {
        frame->prices[hole] = hole < before->hole_count ? before->prices[hole] : 0;
        frame->serves[hole] = hole < before->hole_count ? before->serves[hole] : 0;
    }
    int cost = before->cost + 1;
    for (uint32_t i = 0; i <= frame->passes && cost <= most; i++)
        cost += augment(search, step, most - cost);
    return cost;
}

static void try_step(Search *search, Arc arc)
{
    Floor *floor = &search->floor;
    const uint32_t step = search->length + 1, spot = floor->roads->neighbours[arc];
    const Frame *before = &search->frames[step - 1];
    const int run = floor->levels[spot] < before->lowest ? before->run + 1 : 0;
    const Distance lowest = MIN(before->lowest, floor->levels[spot]);
    const int rest = descent_bound(&search->descent, arc, run, lowest);
    if (is_cut(search, before->cost + 1 + rest))
        return;
    const uint32_t *spots = search->route.spots;
    const uint32_t passes =
        step > 1 && spot == spots[step - 2] ? passes_to_pay(floor, spot, spots[step - 1]) : 0;
    if (passes >= floor->hole_count)
        return;
    if (step > ROUTE_MAX_STEPS) {
        search->least_unplayable = MIN(search->least_unplayable, before->cost + 1 + rest);
        return;
    }
    Frame *frame = &search->frames[step];
    search->route.spots[step] = spot;
    search->route.arcs[step] = arc;
    search->visits++;
    if (!prepare_frame(search, step, passes) || !measure_journeys(search, step))
        return;
    frame->cost = assign_step(search, step, most_cost(search) - rest);
    if (is_cut(search, frame->cost + rest))
        return;
    if (lowest == 0) {
        finish_route(search, step);
        return;
    }
    frame->run = run;
    frame->lowest = lowest;
    frame->next_arc = floor->roads->starts[spot];
    search->length++;
}

static void start_route(Search *search, uint32_t spot)
{
    search->route.spots[0] = spot;
    /* No hole has been left behind yet, so the bounds for a run of records hold. */
    search->frames[0] = (Frame){.run = 2,
                                .lowest = search->floor.levels[spot],
                                .next_arc = search->floor.roads->starts[spot]};
    if (search->floor.levels[spot] == 0)
        finish_route(search, 0);
    else
        search->length = 0;
}

/* Every route that was not cut off has been played. The limit rises faster while rounds fail to
 * triple in size, so that all the earlier ones together cost less than the last. False if no round
 * can prove more. */
static bool end_round(Search *search)
{
    const Bounds *bounds = &search->problem->answer->bounds;
    const int least = MIN(search->least_cut, search->least_unplayable) + search->last_move;
    if (least > ROUTE_FAR / 4 && !bounds->has_plan) /* there is no way, or none that fits here */
        return false;
    garage_raise_bound(search->problem, bounds->has_plan ? MIN(least, bounds->cost) : least);
    if (search->least_unplayable <= search->least_cut || search->least_cut > ROUTE_FAR / 4)
        return false;
    search->raise =
        search->visits < 3 * search->visits_before ? MIN(search->raise + 1, 3) : search->raise / 2;
    search->limit = MAX(search->least_cut + search->raise, bounds->lower_bound - search->last_move);
    search->floor.effort->states += search->visits;
    search->visits_before = search->visits;
    search->visits = search->next_start = 0;
    search->least_cut = ROUTE_FAR;
    return true;
}

static bool advance(void *state)
{
    Search *search = state;
    const Roads *roads = search->floor.roads;
    if (search->length >= 0) {
        Frame *frame = &search->frames[search->length];
        if (frame->next_arc < roads->starts[search->route.spots[search->length] + 1])
            try_step(search, frame->next_arc++);
        else
            search->length--;
    } else if (search->next_start == roads->spot_count) {
        if (!end_round(search))
            return false;
    } else if (is_start(search, search->next_start++)) {
        start_route(search, search->next_start - 1);
    }
    return effort_spend(search->floor.effort, 1);
}

static bool run_routes(void *state, uint64_t work)
{
    return engine_run(((Search *)state)->problem, work, advance, state);
}

const Engine routes_engine = {open_routes, run_routes, close_routes};
