#include "puzzles/garage/rearrange/trips.h"

#include "puzzles/garage/rearrange/matching.h"

#include <string.h>

enum { MATCHING_WORK = 1 << 26, CONFLICT_WORK = 1 << 23 };

/* ---- Targets ---- */

static void add_trip(Trips *trips, uint32_t origin, uint32_t target)
{
    if (origin != target)
        trips->list[++trips->count] = (Trip){origin, target, false};
}

/* With cars to spare it is the goals that look for cars. False if the work passes `end`. */
static bool match_kind(Trips *trips, Matching *matching, SpotList cars, SpotList goals,
                       uint64_t end)
{
    const Garage *garage = trips->problem->garage;
    const uint64_t now = trips->problem->effort->work;
    const bool has_spare = cars.count > goals.count;
    const SpotList sources = has_spare ? goals : cars;
    if (now >= end || goals.count == 0)
        return false;
    matching_solve(matching, sources, has_spare ? cars : goals, garage->spot_count, end - now);
    const uint32_t kind = garage->initial[cars.spots[0]], mark = garage->final[goals.spots[0]];
    for (size_t i = 0; i < sources.count && matching->unmatched == 0; i++) {
        const uint32_t source = sources.spots[i];
        if (garage->initial[source] == kind && garage->final[source] == mark)
            continue;
        const uint32_t sink = matching_follow(matching, source);
        add_trip(trips, has_spare ? sink : source, has_spare ? source : sink);
    }
    return matching->unmatched == 0;
}

static bool choose_targets(Trips *trips, Arena *scratch)
{
    const GarageProblem *problem = trips->problem;
    const Garage *garage = problem->garage;
    const SpotsByKind all_cars = sort_by_kind(garage, garage->initial, scratch);
    const SpotsByKind all_goals = sort_by_kind(garage, garage->final, scratch);
    const uint64_t end = problem->effort->work + MATCHING_WORK;
    Matching matching = {0};
    for (uint32_t kind = 1; kind < garage->kind_count && !scratch->failed; kind++) {
        const SpotList cars = spots_of(all_cars, kind);
        const SpotList goals =
            spots_of(all_goals, kind == problem->other_kind ? garage->kind_count : kind);
        if (cars.count == goals.count &&
            !memcmp(cars.spots, goals.spots, cars.count * sizeof *cars.spots))
            continue;
        if (cars.count == 1 && goals.count == 1)
            add_trip(trips, cars.spots[0], goals.spots[0]);
        else if ((!matching.roads &&
                  !matching_open(&matching, garage->roads, problem->effort, scratch)) ||
                 !match_kind(trips, &matching, cars, goals, end))
            return false;
    }
    return !scratch->failed;
}

/* Whether the trips do the job. They may not where cars of several kinds share the "*" spots. */
static bool trips_suffice(const Trips *trips, uint32_t *kinds)
{
    const Garage *garage = trips->problem->garage;
    memcpy(kinds, garage->initial, garage->spot_count * sizeof *kinds);
    for (uint32_t i = 1; i <= trips->count; i++)
        kinds[trips->list[i].origin] = GARAGE_EMPTY;
    for (uint32_t i = 1; i <= trips->count; i++) {
        if (kinds[trips->list[i].target] != GARAGE_EMPTY)
            return false;
        kinds[trips->list[i].target] = garage->initial[trips->list[i].origin];
    }
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (!garage_suits(garage->final[spot], kinds[spot]))
            return false;
    return true;
}

/* Measures the garage as if it held only the cars that move, each a kind of its own. */
static bool measure(Trips *trips, Arena *scratch, Arena *arena)
{
    Garage garage = *trips->problem->garage;
    uint32_t *initial = arena_take_zeroed(scratch, garage.spot_count, sizeof *initial);
    uint32_t *final = arena_take_zeroed(scratch, garage.spot_count, sizeof *final);
    if (scratch->failed)
        return false;
    for (uint32_t i = 1; i <= trips->count; i++)
        initial[trips->list[i].origin] = final[trips->list[i].target] = i;
    garage.initial = initial;
    garage.final = final;
    garage.kind_count = trips->count + 1;
    garage.drives = false;
    const GarageProblem problem = {.garage = &garage, .effort = trips->problem->effort};
    if (!estimate_build(&trips->distances, &problem, (EstimateOptions){.is_thorough = true}, arena))
        return false;
    trips->length = trips->distances.total;
    garage_raise_bound(trips->problem, trips->length);
    return true;
}

bool trips_choose(Trips *trips, const GarageProblem *problem, Arena *arena)
{
    const uint32_t spot_count = problem->garage->spot_count;
    if (!effort_spend(problem->effort, 3 * spot_count))
        return false;
    Arena scratch = {.budget = arena->budget};
    *trips = (Trips){problem, .list = arena_take(arena, spot_count + 1 - problem->empty_count,
                                                 sizeof *trips->list)};
    uint32_t *kinds = arena_take(&scratch, spot_count, sizeof *kinds);
    const bool is_chosen = trips->list && kinds && choose_targets(trips, &scratch) &&
                           trips_suffice(trips, kinds) && measure(trips, &scratch, arena);
    if (scratch.failed)
        effort_halt(problem->effort, HALT_MEMORY);
    arena_release_all(&scratch);
    return is_chosen;
}

/* ---- Conflicts ---- */

/* A car's only shortest route, ends included. */
typedef struct {
    uint32_t *spots, length;
} Route;

/* Cars are known here by their targets. */
typedef struct {
    Trips *trips;
    uint32_t *trip_to;    /* 0 if the car is there already */
    uint32_t *car_counts; /* by kind */
    bool *is_counted;     /* its detour, or that of a car it blocks, is in the bound */
    Route routes[2];
    bool *is_reached;
} Conflicts;

/* False if the car has a choice of routes or of targets. */
static bool find_only_route(const Conflicts *conflicts, uint32_t target, Route *route)
{
    const Trips *trips = conflicts->trips;
    const Garage *garage = trips->problem->garage;
    const uint32_t kind = garage->final[target], trip = conflicts->trip_to[target];
    if (kind == GARAGE_ANY || kind == GARAGE_EMPTY || conflicts->car_counts[kind] > 1)
        return false;
    route->spots[0] = trip ? trips->list[trip].origin : target;
    for (route->length = 1; route->spots[route->length - 1] != target; route->length++) {
        const uint32_t spot = route->spots[route->length - 1];
        int choices = 0;
        FOR_EACH_NEIGHBOUR (next, garage->roads, spot)
            if (trip_distance(trips, trip, next) < trip_distance(trips, trip, spot)) {
                route->spots[route->length] = next;
                choices++;
            }
        if (!effort_spend(trips->problem->effort, 1 + roads_degree(garage->roads, spot)) ||
            choices != 1)
            return false;
    }
    return true;
}

/* Whether the two cars can take turns along their routes and never meet. */
static bool can_interleave(const Conflicts *conflicts)
{
    const Route one = conflicts->routes[0], other = conflicts->routes[1];
    bool *is_reached = conflicts->is_reached;
    for (uint32_t i = 0; i < one.length; i++) {
        for (uint32_t j = 0; j < other.length; j++)
            is_reached[j] =
                one.spots[i] != other.spots[j] &&
                (i + j == 0 || (i > 0 && is_reached[j]) || (j > 0 && is_reached[j - 1]));
        if (!effort_spend(conflicts->trips->problem->effort, 1 + other.length / 4))
            return true;
    }
    return is_reached[other.length - 1];
}

/* One of two cars in conflict makes a detour, so pairs that share no car each add to the bound. */
static void list_conflicts(Conflicts *conflicts)
{
    Trips *trips = conflicts->trips;
    const Effort *effort = trips->problem->effort;
    const uint64_t end = effort->work + CONFLICT_WORK;
    const int detour = trips->distances.parity >= 0 ? 2 : 1;
    int64_t bound = trips->distances.total;
    for (uint32_t trip = 1; trip <= trips->count && effort->work < end; trip++) {
        const uint32_t target = trips->list[trip].target;
        if (!find_only_route(conflicts, target, &conflicts->routes[0]))
            continue;
        for (uint32_t i = 0; i + 1 < conflicts->routes[0].length && effort->work < end; i++) {
            const uint32_t other = conflicts->routes[0].spots[i];
            if (trips->list[conflicts->trip_to[other]].swerves ||
                !find_only_route(conflicts, other, &conflicts->routes[1]) ||
                can_interleave(conflicts))
                continue;
            if (!conflicts->is_counted[target] && !conflicts->is_counted[other]) {
                conflicts->is_counted[target] = conflicts->is_counted[other] = true;
                bound += detour;
            }
            trips->list[trip].swerves = true;
            trips->length += 2;
            break;
        }
    }
    garage_raise_bound(trips->problem, bound);
}

void trips_find_conflicts(Trips *trips)
{
    const Garage *garage = trips->problem->garage;
    const uint32_t spot_count = garage->spot_count;
    Arena scratch = {.budget = trips->problem->effort->budget};
    Conflicts conflicts = {
        .trips = trips,
        .trip_to = arena_take_zeroed(&scratch, spot_count, sizeof *conflicts.trip_to),
        .car_counts = arena_take_zeroed(&scratch, garage->kind_count, sizeof *conflicts.car_counts),
        .is_counted = arena_take_zeroed(&scratch, spot_count, sizeof *conflicts.is_counted),
        .routes = {{.spots = arena_take(&scratch, spot_count, sizeof(uint32_t))},
                   {.spots = arena_take(&scratch, spot_count, sizeof(uint32_t))}},
        .is_reached = arena_take(&scratch, spot_count, sizeof *conflicts.is_reached),
    };
    if (scratch.failed) {
        effort_halt(trips->problem->effort, HALT_MEMORY);
    } else {
        trips->list[0] = (Trip){0};
        for (uint32_t spot = 0; spot < spot_count; spot++)
            conflicts.car_counts[garage->initial[spot]]++;
        for (uint32_t trip = 1; trip <= trips->count; trip++)
            conflicts.trip_to[trips->list[trip].target] = trip;
        list_conflicts(&conflicts);
    }
    arena_release_all(&scratch);
}
