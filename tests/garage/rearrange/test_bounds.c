/* The lower bounds of rearrangements, each against a plain computation of what it should be. */
#include "garage/garages.h"
#include "garage/naive.h"
#include "puzzles/garage/rearrange/matching.h"
#include "puzzles/garage/rearrange/patterns.h"
#include "support/suite.h"

#include <limits.h>
#include <stdlib.h>

enum { ON_LANES = WITH_FINAL | WITH_GRID | WITH_LANES | WITH_ANY | WITH_DRIVE, FAR = 1000 };

static Budget budget = {.limit = 1 << 30};
static Example example;

static int always(const void *problem)
{
    (void)problem;
    return 1;
}

/* Hands the simplified garage to `open`, as if that were an engine. */
static int bound_by(void *(*open)(void *), int optimum)
{
    const EngineRow row = {&(Engine){.open = open}, always};
    const GarageOptions options = {.engines = &row, .engine_count = 1};
    return expect_true_answer(&example.garage, options, 0, optimum).lower_bound;
}

/* ---- Estimates ---- */

static void expect_changes_by_one(const Estimate *estimate, const Garage *garage)
{
    for (uint32_t kind = 1; kind < garage->kind_count; kind++)
        for (uint32_t from = 0; from < garage->spot_count; from++)
            FOR_EACH_NEIGHBOUR (to, garage->roads, from)
                if (estimate_change(estimate, kind, (GarageMove){from, to}) > 1)
                    ck_abort_msg("kind %u gains too much from %u to %u", kind, from, to);
}

static void *raise_to_estimate(void *context)
{
    const GarageProblem *problem = context;
    Arena arena = {.budget = &budget};
    for (int is_backward = 0; is_backward <= !problem->has_any; is_backward++) {
        Estimate estimate;
        ck_assert(estimate_build(&estimate, problem, (EstimateOptions){.is_backward = is_backward},
                                 &arena));
        expect_changes_by_one(&estimate, problem->garage);
        garage_raise_bound(problem, round_to_parity(estimate.total, estimate.parity));
    }
    arena_release_all(&arena);
    return NULL;
}

START_TEST(no_estimate_passes_the_optimum)
{
    Random random = {0};
    for (int round = 0; round < 1000; round++) {
        example_seeded(&example, &random, 6 + round % 3, ON_LANES);
        bound_by(raise_to_estimate, naive_garage_optimum(&example.garage));
    }
}
END_TEST

START_TEST(estimates_count_what_each_car_must_do)
{
    const struct {
        const char *initial, *final;
        bool drives;
        int bound;
    } cases[] = {
        {"a....b", "....ab", false, 4},          {"aaa...", "..a.aa", false, 8},
        {"aaa...", "****aa", false, 6},          {"bc...a", "..**.a", false, 4},
        {"abcd./efgh.", "bcd.a/efgh.", true, 5},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        example_rearranging(&example, cases[i].initial, cases[i].final);
        example.garage.drives = cases[i].drives;
        ck_assert_int_eq(bound_by(raise_to_estimate, NAIVE_GAVE_UP), cases[i].bound);
    }
}
END_TEST

/* Too large for a table of all distances. A whole grid needs none, and with a lane closed most
 * kinds know only the spots nearby. */
START_TEST(a_large_garage_has_a_consistent_estimate)
{
    example_grid(&example, 32, 32, 1);
    Lane lanes[2 * EXAMPLE_SPOTS];
    example_set_lanes(&example, lanes, grid_lanes(1024, 32, lanes) - _i);
    example.initial[0] = example.final[1022];
    example.initial[1022] = example.final[0];
    ck_assert_int_eq(bound_by(raise_to_estimate, NAIVE_GAVE_UP), 2 * (31 + 30));
}
END_TEST

/* ---- Matchings ---- */

static int cheapest_matching(SpotList sources, SpotList sinks, unsigned used, uint32_t width)
{
    if (sources.count == 0)
        return 0;
    const int from = (int)sources.spots[--sources.count], columns = (int)width;
    int least = FAR;
    for (size_t i = 0; i < sinks.count; i++) {
        if (used >> i & 1)
            continue;
        const int to = (int)sinks.spots[i];
        const int cost = abs(from / columns - to / columns) + abs(from % columns - to % columns) +
                         cheapest_matching(sources, sinks, used | 1U << i, width);
        least = cost < least ? cost : least;
    }
    return least;
}

START_TEST(a_matching_is_the_cheapest_of_all)
{
    enum { ROWS = 4, COLUMNS = 6, SPOTS = ROWS * COLUMNS };
    example_grid(&example, ROWS, COLUMNS, 1);
    Effort effort = {.budget = &budget};
    Matching matching;
    ck_assert(matching_open(&matching, example.garage.roads, &effort, &example.arena));
    Random random = {0};
    uint32_t from[SPOTS], to[SPOTS];
    for (uint32_t spot = 0; spot < SPOTS; spot++)
        from[spot] = to[spot] = spot;
    for (int round = 0; round < 500; round++) {
        shuffle_spots(&random, from, SPOTS);
        shuffle_spots(&random, to, SPOTS);
        const SpotList sources = {from, 1 + round % 6}, sinks = {to, sources.count + round / 6 % 2};
        const int64_t bound = matching_solve(&matching, sources, sinks, SPOTS, INT_MAX);
        ck_assert_int_eq(bound, cheapest_matching(sources, sinks, 0, COLUMNS));
        int64_t by_potentials = 0;
        for (size_t i = 0; i < sinks.count; i++)
            by_potentials +=
                (i < sources.count ? matching.potentials[from[i]] : 0) - matching.potentials[to[i]];
        ck_assert_int_eq(by_potentials, bound);
    }
}
END_TEST

/* ---- Pattern databases ---- */

/* A placement is a number with a digit for each car's spot, and last for the empty spot. */
typedef struct {
    SmallRoads roads;
    PatternGroup group;
    int count, weights[PATTERN_MAX_CARS + 1];
    int values[1 << 17];
} Plain;

static int spot_in(const Plain *plain, int placement, int car)
{
    return placement / plain->weights[car] % plain->roads.spot_count;
}

/* The group's car in a spot, or -1. */
static int car_in(const Plain *plain, int placement, int spot)
{
    int car = plain->group.car_count - 1;
    while (car >= 0 && spot_in(plain, placement, car) != spot)
        car--;
    return car;
}

/* Where a move along a lane leads, or -1 if it is not legal. */
static int after_move(const Plain *plain, int placement, int from, int to)
{
    const int car = car_in(plain, placement, from), empty = plain->group.car_count;
    if (car_in(plain, placement, to) >= 0 ||
        (plain->roads.empty_goals ? spot_in(plain, placement, empty) != to : car < 0))
        return -1;
    return placement + (to - from) * ((car >= 0 ? plain->weights[car] : 0) -
                                      (plain->roads.empty_goals ? plain->weights[empty] : 0));
}

static bool is_goal(const Plain *plain, int placement)
{
    const int empty = spot_in(plain, placement, plain->group.car_count);
    for (int car = 0; car < plain->group.car_count; car++) {
        const int spot = spot_in(plain, placement, car);
        if (!(plain->group.goals[car] >> spot & 1) || car_in(plain, placement, spot) != car)
            return false;
    }
    return !plain->roads.empty_goals ||
           (plain->roads.empty_goals >> empty & 1 && car_in(plain, placement, empty) < 0);
}

static bool relax(Plain *plain, int placement)
{
    bool has_changed = false;
    for (int from = 0; from < plain->roads.spot_count; from++)
        FOR_EACH_BIT (to, plain->roads.neighbours[from]) {
            const int next = after_move(plain, placement, from, (int)to);
            const int value = plain->values[placement] + (car_in(plain, placement, from) >= 0);
            if (next >= 0 && value < plain->values[next]) {
                plain->values[next] = value;
                has_changed = true;
            }
        }
    return has_changed;
}

static void compute_values(Plain *plain)
{
    for (int i = 0; i < plain->count; i++)
        plain->values[i] = is_goal(plain, i) ? 0 : FAR;
    for (int value = 0, highest = 0; value <= highest; value++)
        for (bool has_changed = true; has_changed;) {
            has_changed = false;
            for (int i = 0; i < plain->count; i++)
                if (plain->values[i] == value && relax(plain, i)) {
                    has_changed = true;
                    highest = value + 1;
                }
        }
}

static void draw_group(Plain *plain, Random *random, int spots, int cars, bool tracks_empty)
{
    const bool is_chequered = random_below(random, 2);
    plain->roads = (SmallRoads){.spot_count = spots};
    for (int i = 1; i < spots + 4; i++) {
        const int one = i < spots ? i : random_between(random, 1, spots - 1),
                  other = random_below(random, one);
        const int joined = is_chequered && (one - other) % 2 == 0 ? other + 1 : other;
        plain->roads.neighbours[one] |= UINT64_C(1) << joined;
        plain->roads.neighbours[joined] |= UINT64_C(1) << one;
    }
    plain->roads.empty_goals = tracks_empty ? UINT64_C(1) << cars : 0;
    plain->group = (PatternGroup){.car_count = cars};
    plain->weights[0] = 1;
    for (int car = 0; car < cars; car++) {
        plain->group.goals[car] = UINT64_C(1) << car | (uint64_t)!random_below(random, 6)
                                                           << random_below(random, spots);
        plain->weights[car + 1] = plain->weights[car] * spots;
    }
    plain->count = plain->weights[cars] * (tracks_empty ? spots : 1);
}

static PatternStart start_at(const Plain *plain, int placement)
{
    PatternStart start = {.empty_spot = spot_in(plain, placement, plain->group.car_count)};
    for (int car = 0; car < plain->group.car_count; car++)
        start.spots[car] = spot_in(plain, placement, car);
    return start;
}

/* Every placement that can get home is a start, so the build cannot stop early. */
START_TEST(a_table_holds_the_fewest_moves_of_its_group)
{
    static const int spots_and_cars[][2] = {{7, 4}, {9, 3}, {6, 2}, {17, 2}, {34, 2}, {8, 4}};
    static Plain plain;
    static PatternStart starts[1 << 17];
    static int start_of[1 << 17];
    Random random = {_i};
    draw_group(&plain, &random, spots_and_cars[_i % 6][0], spots_and_cars[_i % 6][1], _i / 6 % 2);
    compute_values(&plain);
    plain.group.starts = starts;
    for (int i = 0; i < plain.count; i++)
        if (plain.values[i] < FAR)
            starts[start_of[i] = plain.group.start_count++] = start_at(&plain, i);
    Effort effort = {.budget = &budget};
    Arena arena = {.budget = &budget};
    PatternTable table;
    ck_assert(pattern_table_build(&table, &plain.roads, &plain.group, &effort, &arena));
    int wrong = 0;
    for (int i = 0; i < plain.count; i++) {
        if (plain.values[i] == FAR)
            continue;
        wrong += starts[start_of[i]].value != plain.values[i];
        for (int car = 0; car < plain.group.car_count; car++)
            FOR_EACH_BIT (to, plain.roads.neighbours[spot_in(&plain, i, car)]) {
                const int next = after_move(&plain, i, spot_in(&plain, i, car), (int)to);
                wrong += next >= 0 && pattern_table_change(&table, starts[start_of[next]].index,
                                                           plain.values[i]) !=
                                          plain.values[next] - plain.values[i];
            }
    }
    ck_assert_int_eq(wrong, 0);
    arena_release_all(&arena);
}
END_TEST

static void *raise_to_patterns(void *context)
{
    const GarageProblem *problem = context;
    Arena arena = {.budget = &budget};
    Estimate estimate;
    Patterns patterns;
    ck_assert(estimate_build(&estimate, problem, (EstimateOptions){0}, &arena));
    patterns_open(&patterns, problem);
    while (patterns.due < UINT64_MAX && patterns.group_size < 5 &&
           patterns_grow(&patterns, (int)estimate.other_total, &arena))
        for (int v = 0; v < patterns.view_count; v++)
            garage_raise_bound(problem, patterns.views[v].total);
    patterns_close(&patterns);
    arena_release_all(&arena);
    return NULL;
}

START_TEST(no_view_passes_the_optimum)
{
    Random random = {0};
    for (int round = 0; round < 400; round++) {
        example_seeded(&example, &random, 6 + round % 4, ON_LANES & ~WITH_DRIVE);
        bound_by(raise_to_patterns, naive_garage_optimum(&example.garage));
    }
}
END_TEST

START_TEST(a_table_of_all_the_cars_is_exact)
{
    example_rearranging(&example, "de./abc", "abc/de.");
    const int optimum = naive_garage_optimum(&example.garage);
    ck_assert_int_gt(optimum, 0);
    ck_assert_int_eq(bound_by(raise_to_patterns, optimum), optimum);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, no_estimate_passes_the_optimum);
    tcase_add_test(tests, estimates_count_what_each_car_must_do);
    tcase_add_loop_test(tests, a_large_garage_has_a_consistent_estimate, 0, 2);
    tcase_add_test(tests, a_matching_is_the_cheapest_of_all);
    tcase_add_loop_test(tests, a_table_holds_the_fewest_moves_of_its_group, 0, 36);
    tcase_add_test(tests, no_view_passes_the_optimum);
    tcase_add_test(tests, a_table_of_all_the_cars_is_exact);
}
