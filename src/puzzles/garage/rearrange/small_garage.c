#include "puzzles/garage/rearrange/small_garage.h"

#include "search/random.h"

#include <string.h>

enum { SYMMETRY_SEARCH_STEPS = 4000, GROUPING_TRIES = 12, NEIGHBOURS_AFFINITY = 512 };

static uint64_t spots_marked(const SmallGarage *small, const Garage *garage, const uint32_t *marks,
                             uint32_t mark)
{
    uint64_t spots = 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (marks[spot] == mark && roads_degree(garage->roads, spot) > 0)
            spots |= UINT64_C(1) << small->numbers[spot];
    return spots;
}

/* Where a car, or an empty spot, may end. Only a kind with some to spare may use a "*". */
static uint64_t goals_of(const SmallGarage *small, const Garage *garage, uint32_t kind)
{
    const uint64_t own = spots_marked(small, garage, garage->final, kind);
    const uint64_t held = spots_marked(small, garage, garage->initial, kind);
    return __builtin_popcountll(held) > __builtin_popcountll(own)
               ? own | spots_marked(small, garage, garage->final, GARAGE_ANY)
               : own;
}

void small_garage_read(SmallGarage *small, const GarageProblem *problem)
{
    const Garage *garage = problem->garage;
    SmallRoads *roads = &small->roads;
    *roads = (SmallRoads){0};
    small->car_count = small->symmetry_count = small->empty_spot = 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        small->numbers[spot] = roads->spot_count;
        roads->spot_count += roads_degree(garage->roads, spot) > 0;
    }
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        FOR_EACH_NEIGHBOUR (other, garage->roads, spot)
            roads->neighbours[small->numbers[spot]] |= UINT64_C(1) << small->numbers[other];
        const uint32_t kind = garage->initial[spot];
        if (kind != GARAGE_EMPTY && kind != problem->other_kind &&
            roads_degree(garage->roads, spot) > 0) {
            small->origins[small->car_count] = spot;
            small->goals[small->car_count++] = goals_of(small, garage, kind);
        }
    }
    const uint64_t empty = spots_marked(small, garage, garage->initial, GARAGE_EMPTY);
    if (__builtin_popcountll(empty) == 1) {
        small->empty_spot = __builtin_ctzll(empty);
        roads->empty_goals = goals_of(small, garage, GARAGE_EMPTY);
    }
}

/* ---- Symmetries ---- */

typedef struct {
    SmallGarage *small;
    Symmetry trial;
    uint64_t wanted; /* the spots where some car may end */
    int steps;
} SymmetrySearch;

static uint64_t image_of(const Symmetry *symmetry, uint64_t spots)
{
    uint64_t image = 0;
    FOR_EACH_BIT (spot, spots)
        image |= UINT64_C(1) << symmetry->spots[spot];
    return image;
}

/* Gives each car another whose goals are the image of its own. */
static bool pair_cars(const SmallGarage *small, Symmetry *symmetry)
{
    uint64_t paired = 0;
    for (int car = 0; car < small->car_count; car++) {
        const uint64_t image = image_of(symmetry, small->goals[car]);
        int other = 0;
        while (other < small->car_count && (paired >> other & 1 || small->goals[other] != image))
            other++;
        if (other == small->car_count)
            return false;
        paired |= UINT64_C(1) << other;
        symmetry->cars[car] = other;
    }
    return true;
}

static bool look_alike(const SymmetrySearch *search, int one, int other)
{
    const SmallRoads *roads = &search->small->roads;
    return __builtin_popcountll(roads->neighbours[one]) ==
               __builtin_popcountll(roads->neighbours[other]) &&
           (roads->empty_goals >> one & 1) == (roads->empty_goals >> other & 1) &&
           (search->wanted >> one & 1) == (search->wanted >> other & 1);
}

/* Tries every image for one more spot, beside those already mapped if there is such a spot. */
static void extend_symmetry(SymmetrySearch *search, uint64_t mapped, uint64_t used, uint64_t beside)
{
    SmallGarage *small = search->small;
    const SmallRoads *roads = &small->roads;
    const uint64_t all = UINT64_MAX >> (WORD_BITS - roads->spot_count);
    if (mapped == all) {
        if (memcmp(search->trial.spots, small->symmetries[0].spots, roads->spot_count) &&
            pair_cars(small, &search->trial))
            small->symmetries[small->symmetry_count++] = search->trial;
        return;
    }
    const int spot = __builtin_ctzll(beside & ~mapped ? beside & ~mapped : ~mapped);
    const uint64_t around = image_of(&search->trial, roads->neighbours[spot] & mapped);
    FOR_EACH_BIT (image, (around ? roads->neighbours[__builtin_ctzll(around)] : all) & ~used) {
        if (small->symmetry_count == MAX_SYMMETRIES || search->steps >= SYMMETRY_SEARCH_STEPS)
            return;
        search->steps++;
        search->trial.spots[spot] = image;
        if ((roads->neighbours[image] & used) == around && look_alike(search, spot, image))
            extend_symmetry(search, mapped | UINT64_C(1) << spot, used | UINT64_C(1) << image,
                            beside | roads->neighbours[spot]);
    }
}

static void find_symmetries(SmallGarage *small, Effort *effort)
{
    SymmetrySearch search = {.small = small};
    for (int i = 0; i < PATTERN_MAX_SPOTS; i++)
        small->symmetries[0].spots[i] = small->symmetries[0].cars[i] = i;
    small->symmetry_count = 1;
    for (int car = 0; car < small->car_count; car++)
        search.wanted |= small->goals[car];
    extend_symmetry(&search, 0, 0, 0);
    effort_spend(effort, search.steps);
}

/* ---- Groups ---- */

/* Cars hinder each other most where they end near each other, and above all around the empty spot,
 * through which the last moves pass. */
static void weigh_pairs(SmallGarage *small)
{
    const SmallRoads *roads = &small->roads;
    uint8_t distances[PATTERN_MAX_SPOTS];
    uint64_t last_stops = 0;
    FOR_EACH_BIT (spot, roads->empty_goals)
        last_stops |= roads->neighbours[spot];
    for (int car = 0; car < small->car_count; car++) {
        small_roads_measure(roads, small->goals[car], distances);
        for (int other = 0; other < car; other++) {
            int distance = PATTERN_MAX_SPOTS;
            FOR_EACH_BIT (spot, small->goals[other])
                distance = distances[spot] < distance ? distances[spot] : distance;
            int affinity = 2 * NEIGHBOURS_AFFINITY / (1 + distance * distance);
            if (small->goals[car] & last_stops && small->goals[other] & last_stops)
                affinity += NEIGHBOURS_AFFINITY;
            small->affinities[car][other] = small->affinities[other][car] = affinity;
        }
        small->affinities[car][car] = 0;
    }
}

void small_garage_study(SmallGarage *small, Effort *effort)
{
    find_symmetries(small, effort);
    effort_spend(effort, small->car_count * small->roads.spot_count);
}

/* The places in `order` of a group's cars. */
typedef struct {
    uint8_t first, end;
} Run;

static int affinity_to(const SmallGarage *small, int car, const uint8_t *order, Run run)
{
    int sum = 0;
    for (int i = run.first; i < run.end; i++)
        sum += small->affinities[car][order[i]];
    return sum;
}

/* Swaps cars between groups while that helps, and returns the affinity within the groups. */
static int climb(const SmallGarage *small, uint8_t *order, const Run *runs, Effort *effort)
{
    const int count = small->car_count;
    for (bool has_improved = true; has_improved; effort_spend(effort, count * count / 2)) {
        has_improved = false;
        for (int i = 0; i < count; i++)
            for (int j = runs[i].end; j < count; j++) {
                const int one = order[i], other = order[j];
                if (affinity_to(small, one, order, runs[j]) +
                        affinity_to(small, other, order, runs[i]) -
                        2 * small->affinities[one][other] >
                    affinity_to(small, one, order, runs[i]) +
                        affinity_to(small, other, order, runs[j])) {
                    order[i] = other;
                    order[j] = one;
                    has_improved = true;
                }
            }
    }
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += affinity_to(small, order[i], order, runs[i]);
    return sum;
}

/* Makes the pairs that these groups cover, in any symmetry, worth less to the next ones. */
static void discount_pairs(SmallGarage *small, const uint8_t *order, const Run *runs)
{
    for (int s = 0; s < small->symmetry_count; s++) {
        const uint8_t *cars = small->symmetries[s].cars;
        for (int i = 0; i < small->car_count; i++)
            for (int j = runs[i].first; j < runs[i].end; j++)
                small->affinities[cars[order[i]]][cars[order[j]]] /= 2;
    }
}

void small_garage_group(SmallGarage *small, int size, bool is_repeat, uint8_t *order,
                        Effort *effort)
{
    const int count = small->car_count;
    if (!is_repeat)
        weigh_pairs(small);
    Run runs[PATTERN_MAX_SPOTS] = {{0}};
    uint8_t trial[PATTERN_MAX_SPOTS] = {0};
    for (int i = 0, first = 0, end = 0; i < count; i++) {
        if (i == end) {
            first = i;
            end += next_group_size(count - i, size);
        }
        runs[i] = (Run){first, end};
        trial[i] = i;
    }
    Random random = {0};
    for (int tries = 0, best = -1; tries < (size > 3 ? GROUPING_TRIES : 1); tries++) {
        for (int i = 1; i < count; i++) {
            const int other = random_below(&random, i + 1), car = trial[i];
            trial[i] = trial[other];
            trial[other] = car;
        }
        const int sum = climb(small, trial, runs, effort);
        if (sum > best) {
            best = sum;
            memcpy(order, trial, count);
        }
    }
    discount_pairs(small, order, runs);
}
