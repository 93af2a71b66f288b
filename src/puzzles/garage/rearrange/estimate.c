#include "puzzles/garage/rearrange/estimate.h"

#include "puzzles/garage/engines.h"
#include "puzzles/garage/flood.h"
#include "puzzles/garage/rearrange/matching.h"

#include <string.h>

/* A large garage cannot afford a table of every distance. Each kind is measured out to its own
 * cars, and these say how many lanes all the kinds together may follow. */
enum {
    LANES_AT_LEAST = 1 << 17,
    LANES_AT_MOST = 1 << 22,
    LANES_IF_THOROUGH = 1 << 26,
    LANES_FOR_ANY_KIND = 64,
    MATCHING_WORK = 1 << 21,
    SMALL_GRID = 128,    /* spots */
    SPARSE_FRACTION = 6, /* of the spots; costs for fewer go into a hash table */
};

typedef struct {
    const GarageProblem *problem;
    Estimate *estimate;
    Arena *arena, *scratch;
    const uint32_t *start;
    bool is_thorough;
    SpotsByKind cars, goals;
    /* Every kind may follow `least_lanes`. A misplaced one adds its share to `most_lanes`, and
     * takes off what it follows. */
    size_t least_lanes, most_lanes, share_of_lanes;
    Flood flood; /* from a kind's goals */
    size_t pool_count, pool_capacity;
    Matching matching;      /* opened when first needed */
    uint64_t matching_work; /* what is left of it */
} Builder;

/* Zeroed room for a kind's costs. NULL if memory ran out. */
static int32_t *place_costs(Builder *builder, uint32_t kind, uint32_t slot_count, int32_t beyond)
{
    Estimate *estimate = builder->estimate;
    const size_t first = builder->pool_count;
    builder->pool_count += slot_count ? 2 * slot_count : builder->problem->garage->spot_count;
    if (builder->pool_count > builder->pool_capacity) {
        builder->pool_capacity = builder->pool_count * 3 / 2 + 1024;
        if (!ARENA_RESIZE(builder->arena, estimate->pool, builder->pool_capacity))
            return NULL;
    }
    estimate->kinds[kind] =
        (KindCosts){.form = slot_count ? COSTS_OF_NEAR_SPOTS : COSTS_OF_ALL_SPOTS,
                    .first = first,
                    .slot_mask = slot_count - 1,
                    .beyond = beyond};
    return memset(&estimate->pool[first], 0,
                  (builder->pool_count - first) * sizeof *estimate->pool);
}

/* ---- Distances ---- */

/* A drive passes only empty spots, so it is no longer than their number. */
static int32_t moves_for(const GarageProblem *problem, uint32_t distance)
{
    return (int32_t)(problem->garage->drives
                         ? (distance + problem->empty_count - 1) / problem->empty_count
                         : distance);
}

/* The spots nearest to a kind's goals: all of those that are less than `radius` away, and perhaps
 * some more. */
typedef struct {
    size_t lanes;
    uint32_t radius;
    size_t cars_left;
    uint32_t farthest_car;
} Ball;

static void add_to_ball(Builder *builder, Ball *ball, uint32_t kind, uint32_t spot, uint32_t from)
{
    if (flood_has(&builder->flood, spot))
        return;
    flood_add(&builder->flood, spot, from);
    if (builder->start[spot] == kind) {
        ball->cars_left--;
        ball->farthest_car = builder->flood.spots[spot].distance;
    }
}

static Ball measure_kind(Builder *builder, uint32_t kind)
{
    const Garage *garage = builder->problem->garage;
    const SpotList own = spots_of(builder->goals, kind),
                   any = spots_of(builder->goals, garage->kind_count);
    Ball ball = {.cars_left = spots_of(builder->cars, kind).count};
    const bool has_spare = ball.cars_left > own.count;
    const size_t most_lanes = builder->most_lanes + LANES_FOR_ANY_KIND * ball.cars_left;
    flood_start(&builder->flood);
    if (has_spare && any.count > most_lanes)
        return ball;
    for (size_t i = 0; i < own.count; i++)
        add_to_ball(builder, &ball, kind, own.spots[i], own.spots[i]);
    for (size_t i = 0; has_spare && i < any.count; i++)
        add_to_ball(builder, &ball, kind, any.spots[i], any.spots[i]);
    for (size_t head = 0; head < builder->flood.count; head++) {
        const uint32_t spot = builder->flood.queue[head];
        ball.radius = builder->flood.spots[spot].distance + 1;
        const bool is_needed =
            ball.cars_left > 0 || (builder->is_thorough && ball.radius <= ball.farthest_car + 1);
        if (ball.lanes + roads_degree(garage->roads, spot) >
            (is_needed ? most_lanes : builder->least_lanes))
            break;
        ball.lanes += roads_degree(garage->roads, spot);
        FOR_EACH_NEIGHBOUR (next, garage->roads, spot)
            add_to_ball(builder, &ball, kind, next, spot);
    }
    return ball;
}

static bool cost_by_distance(Builder *builder, uint32_t kind)
{
    const GarageProblem *problem = builder->problem;
    const uint32_t spot_count = problem->garage->spot_count;
    const Ball ball = measure_kind(builder, kind);
    if (builder->is_thorough && ball.cars_left > 0)
        return false;
    builder->most_lanes -= ball.lanes < builder->most_lanes ? ball.lanes : builder->most_lanes;
    uint32_t slot_count = 0;
    if (builder->flood.count < spot_count / SPARSE_FRACTION)
        for (slot_count = 2; slot_count < builder->flood.count * 3 / 2 + 1;)
            slot_count *= 2;
    const int32_t beyond = moves_for(problem, ball.radius);
    int32_t *costs = place_costs(builder, kind, slot_count, beyond);
    if (!costs)
        return effort_halt(problem->effort, HALT_MEMORY);
    for (uint32_t spot = 0; slot_count == 0 && spot < spot_count; spot++)
        costs[spot] = beyond;
    for (size_t i = 0; i < builder->flood.count; i++) {
        const uint32_t spot = builder->flood.queue[i];
        uint32_t at = spot;
        if (slot_count > 0) {
            uint32_t slot = estimate_slot(spot, slot_count - 1);
            while (costs[2 * slot] != 0)
                slot = (slot + 1) & (slot_count - 1);
            costs[2 * slot] = (int32_t)spot + 1;
            at = 2 * slot + 1;
        }
        costs[at] = moves_for(problem, builder->flood.spots[spot].distance);
    }
    return effort_spend(problem->effort,
                        4 + builder->flood.count + ball.lanes / 4 + slot_count / 2);
}

/* Tables are quicker to read than rows and columns are to work out, if they are small. */
static bool cost_on_grid(const Builder *builder, uint32_t kind)
{
    const Roads *roads = builder->problem->garage->roads;
    const SpotList goals = spots_of(builder->goals, kind);
    const int width = (int)roads->width;
    if (width == 0 || roads->spot_count <= SMALL_GRID || garage_drives_far(builder->problem) ||
        roads->lane_count != 2 * roads->spot_count - width - roads->spot_count / width ||
        goals.count != 1 || spots_of(builder->cars, kind).count != 1)
        return false;
    const int target = (int)goals.spots[0];
    builder->estimate->kinds[kind] = (KindCosts){
        .form = COSTS_ON_GRID, .row = target / width, .column = target % width, .width = width};
    return effort_spend(builder->problem->effort, 2);
}

/* ---- Matchings ---- */

/* Takes the costs from a matching, if they add up to more than `total`. With cars to spare, it is
 * each goal that needs a car of its own, and a car pays by climbing the potentials. */
static bool cost_by_matching(Builder *builder, uint32_t kind, int64_t *total)
{
    const GarageProblem *problem = builder->problem;
    const Garage *garage = problem->garage;
    Matching *matching = &builder->matching;
    if (!matching->roads &&
        !matching_open(matching, garage->roads, problem->effort, builder->scratch))
        return effort_halt(problem->effort, HALT_MEMORY);
    const SpotList cars = spots_of(builder->cars, kind);
    const SpotList goals =
        spots_of(builder->goals, kind == problem->other_kind ? garage->kind_count : kind);
    const bool has_spare = cars.count > goals.count;
    const uint64_t before = problem->effort->work;
    const int64_t bound =
        matching_solve(matching, has_spare ? goals : cars, has_spare ? cars : goals,
                       garage_drives_far(problem) ? 1 : garage->spot_count, builder->matching_work);
    if (bound > *total) {
        int32_t *costs = place_costs(builder, kind, 0, 0);
        if (!costs)
            return effort_halt(problem->effort, HALT_MEMORY);
        for (uint32_t spot = 0; spot < garage->spot_count; spot++)
            costs[spot] = has_spare ? -matching->potentials[spot] : matching->potentials[spot];
        *total = bound;
        effort_spend(problem->effort, garage->spot_count / 4);
    }
    const uint64_t spent = problem->effort->work - before;
    builder->matching_work -= spent < builder->matching_work ? spent : builder->matching_work;
    return problem->effort->halt == HALT_NONE;
}

static bool is_misplaced(const Builder *builder, const uint32_t *goal, uint32_t kind)
{
    const SpotList cars = spots_of(builder->cars, kind), own = spots_of(builder->goals, kind);
    for (size_t i = 0; i < own.count; i++)
        if (builder->start[own.spots[i]] != kind)
            return true;
    for (size_t i = 0; i < cars.count; i++)
        if (!garage_suits(goal[cars.spots[i]], kind))
            return true;
    return false;
}

static bool cost_kind(Builder *builder, const uint32_t *goal, uint32_t kind)
{
    Estimate *estimate = builder->estimate;
    const bool must_move = is_misplaced(builder, goal, kind);
    builder->most_lanes += must_move ? builder->share_of_lanes : 0;
    if (!cost_on_grid(builder, kind) && !cost_by_distance(builder, kind))
        return false;
    const SpotList cars = spots_of(builder->cars, kind);
    int64_t total = 0;
    for (size_t i = 0; i < cars.count; i++)
        total += estimate_car(estimate, kind, cars.spots[i]);
    if (cars.count > 1 && builder->matching_work > 0 && must_move &&
        !cost_by_matching(builder, kind, &total))
        return false;
    estimate->total += total;
    if (kind == builder->problem->other_kind)
        estimate->other_total = total;
    return true;
}

static bool cost_kinds(Builder *builder, const uint32_t *goal)
{
    const Garage *garage = builder->problem->garage;
    size_t misplaced = 1;
    for (uint32_t kind = 1; kind < garage->kind_count; kind++)
        misplaced += is_misplaced(builder, goal, kind);
    builder->least_lanes = LANES_AT_LEAST / garage->kind_count;
    builder->share_of_lanes =
        (builder->is_thorough ? LANES_IF_THOROUGH : LANES_AT_MOST) / misplaced;
    builder->most_lanes = builder->is_thorough ? LANES_AT_MOST : 0;
    for (uint32_t kind = 1; kind < garage->kind_count; kind++)
        if (!cost_kind(builder, goal, kind))
            return false;
    builder->estimate->parity = plan_parity(builder->problem, builder->scratch);
    return !builder->scratch->failed || effort_halt(builder->problem->effort, HALT_MEMORY);
}

bool estimate_build(Estimate *estimate, const GarageProblem *problem, EstimateOptions options,
                    Arena *arena)
{
    const Garage *garage = problem->garage;
    const uint32_t *start = options.is_backward ? garage->final : garage->initial;
    const uint32_t *goal = options.is_backward ? garage->initial : garage->final;
    if (!effort_spend(problem->effort, 3 * garage->spot_count))
        return false;
    Arena scratch = {.budget = arena->budget};
    *estimate = (Estimate){.kinds = arena_take(arena, garage->kind_count, sizeof *estimate->kinds)};
    Builder builder = {
        .problem = problem,
        .estimate = estimate,
        .arena = arena,
        .scratch = &scratch,
        .start = start,
        .is_thorough = options.is_thorough,
        .cars = sort_by_kind(garage, start, &scratch),
        .goals = sort_by_kind(garage, goal, &scratch),
        .flood = flood_open(garage->spot_count, &scratch),
        .matching_work = MATCHING_WORK,
    };
    const bool is_built = estimate->kinds && !scratch.failed
                              ? cost_kinds(&builder, goal)
                              : effort_halt(problem->effort, HALT_MEMORY);
    arena_release_all(&scratch);
    return is_built;
}

/* Each move changes by one the number of cars on black spots. */
int plan_parity(const GarageProblem *problem, Arena *arena)
{
    const Garage *garage = problem->garage;
    if (problem->has_any || garage_drives_far(problem))
        return -1;
    uint32_t *distances = arena_take(arena, 2 * garage->spot_count, sizeof *distances);
    if (!distances)
        return -1;
    memset(distances, 0xFF, garage->spot_count * sizeof *distances);
    uint32_t *reached = &distances[garage->spot_count], sum = 0;
    bool is_chequered = true;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        if (distances[spot] == ROADS_UNREACHED) {
            distances[reached[0] = spot] = 0;
            roads_spread(garage->roads, reached, 1, distances);
        }
        FOR_EACH_NEIGHBOUR (other, garage->roads, spot)
            is_chequered &= distances[other] != distances[spot];
        if ((garage->initial[spot] == GARAGE_EMPTY) != (garage->final[spot] == GARAGE_EMPTY))
            sum += distances[spot];
    }
    arena_release(arena, distances);
    effort_spend(problem->effort, garage->spot_count + garage->roads->lane_count / 4);
    return is_chequered ? (int)(sum % 2) : -1;
}
