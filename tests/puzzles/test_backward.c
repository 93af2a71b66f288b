#include "puzzles/lot/backward/search.h"
#include "puzzles/lot/landmarks/cuts.h"
#include "support/lots.h"
#include "support/naive.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

enum { CUBES = 1500, CUBE_VECTORS = 2, NAIVE_STATES = 400 };

static Budget budget = {.limit = 1 << 30};

/* Of so few placements that many cubes hold each other, and some are equal. */
static void draw_cube(Random *random, int placements, Cube *cube)
{
    *cube = (Cube){0};
    for (int i = random_between(random, placements / 3, placements); i >= 0; i--)
        bits_add(cube->words, random_below(random, placements) * 17);
}

START_TEST(the_index_of_cubes_answers_as_a_scan_does)
{
    static Cube cubes[CUBES];
    int depths[CUBES], count = 0, held = 0;
    Random random = {_i};
    Effort effort = {.budget = &budget};
    Arena arena = {.budget = &budget};
    Subsumption cubes_seen;
    ck_assert(subsumption_open(&cubes_seen, CUBE_VECTORS, &effort, &arena));
    for (int i = 0; i < CUBES; i++) {
        draw_cube(&random, 1 + _i * 4, &cubes[count]);
        depths[count] = (CUBES - i) / 4 + random_below(&random, 100);
        bool is_held = false;
        for (int k = 0; k < count; k++)
            is_held |= depths[k] <= depths[count] &&
                       cube_is_within(cubes[count].vectors, cubes[k].vectors, CUBE_VECTORS);
        ck_assert(subsumption_holds(&cubes_seen, &cubes[count], depths[count]) == is_held);
        ck_assert(is_held || subsumption_add(&cubes_seen, &cubes[count], depths[count]));
        held += is_held;
        count += !is_held;
    }
    ck_assert(held > 10 && count > 32);
    arena_release_all(&arena);
}
END_TEST

/* Every state of a small lot, and which of them some departures reach. */
typedef struct {
    Lot lot;
    Placements placements;
    Effort effort;
    Arena arena;
    Pairs pairs;
    Positions *states;
    size_t count;
    bool is_reached[NAIVE_STATES + 1];
} World;

static void world_open(World *world, Random *random)
{
    for (world->states = NULL; !world->states;) {
        int optimum = 0;
        world->lot = known_lot(random, &optimum);
        if (optimum >= 4)
            world->states = naive_reachable(&world->lot, NAIVE_STATES, &world->count);
    }
    world->effort = (Effort){.budget = &budget};
    world->arena = (Arena){.budget = &budget};
    placements_init(&world->placements, &world->lot);
    ck_assert(pairs_open(&world->pairs, &world->placements, &world->effort));
    ck_assert(pairs_keep_reachable(&world->pairs));
}

static void world_close(World *world)
{
    free(world->states);
    pairs_close(&world->pairs);
    arena_release_all(&world->arena);
}

static bool leads_to(const World *world, const Positions *from, const Positions *to,
                     const Departures *banned)
{
    if (!naive_are_neighbours(&world->lot, from, to))
        return false;
    int car = 0;
    while (from->of[car] == to->of[car])
        car++;
    return !departures_has(banned, (Departure){placement_of(&world->placements, car, from->of[car]),
                                               to->of[car] > from->of[car]});
}

static void flood(World *world, size_t from, const Departures *banned)
{
    world->is_reached[from] = true;
    for (size_t to = 0; to < world->count; to++)
        if (!world->is_reached[to] &&
            leads_to(world, &world->states[from], &world->states[to], banned))
            flood(world, to, banned);
}

static bool reaches_without(World *world, const Departures *banned, const Cube *cube)
{
    memset(world->is_reached, 0, sizeof world->is_reached);
    flood(world, 0, banned);
    for (size_t i = 0; i < world->count; i++) {
        Cube state = {0};
        placements_encode(&world->placements, &world->states[i], state.words);
        if (world->is_reached[i] &&
            cube_is_within(state.vectors, cube->vectors, world->pairs.vectors))
            return true;
    }
    return false;
}

START_TEST(no_plan_to_a_cube_avoids_any_of_its_cuts)
{
    static World world;
    Random random = {_i};
    world_open(&world, &random);
    Cube cube = {0}, other = {0};
    placements_encode(&world.placements, &world.states[world.count - 1], cube.words);
    placements_encode(&world.placements, &world.states[world.count * 3 / 4], other.words);
    for (size_t v = 0; v < world.pairs.vectors; v++)
        cube.vectors[v] |= other.vectors[v];
    Departures given = {0}, cut;
    ck_assert(reaches_without(&world, &given, &cube));
    while (cuts_find(&world.pairs, &cube, &given, &cut)) {
        ck_assert(!reaches_without(&world, &cut, &cube));
        departures_add_all(&given, &cut, world.pairs.vectors);
    }
    world_close(&world);
}
END_TEST

/* Whether the table holds each state that the last flood reached. */
static bool holds_reached(const World *world, const Pairs *table)
{
    bool holds = true;
    for (size_t i = 0; i < world->count; i++) {
        Cube state = {0};
        placements_encode(&world->placements, &world->states[i], state.words);
        for (int car = 0; car < world->lot.car_count && world->is_reached[i]; car++) {
            const int placement = placement_of(&world->placements, car, world->states[i].of[car]);
            holds &= cube_is_within(state.vectors, (const Vector *)pairs_with(table, placement),
                                    table->vectors);
        }
    }
    return holds;
}

START_TEST(no_solution_avoids_a_landmark)
{
    static World world;
    static Finder finder;
    Random random = {_i};
    world_open(&world, &random);
    ck_assert(finder_open(&finder, &world.pairs, &world.arena));
    ck_assert(finder_begin(&finder, &(Departures){0}, &(Departures){0}));
    int found = 0;
    for (; !reach_has_goal(&finder.by_given); found++) {
        while (!finder_is_done(&finder))
            ck_assert(finder_advance(&finder));
        ck_assert(!reaches_without(&world, &finder.landmark, &finder.goal));
        ck_assert(holds_reached(&world, &finder.by_allowed));
        ck_assert(finder_keep(&finder, &(RootLandmark){0}, &world.arena));
    }
    ck_assert(found > 0 && found <= naive_optimum(&world.lot, NAIVE_STATES));
    world_close(&world);
}
END_TEST

START_TEST(with_or_without_root_landmarks_it_finds_the_naive_optimum)
{
    static World world;
    static Finder finder;
    static RootLandmark root_landmarks[MAX_ROOT_LANDMARKS];
    Random random = {_i};
    world_open(&world, &random);
    SearchTask task = {&world.pairs, every_departure(&world.pairs),
                       .root_landmarks = root_landmarks};
    ck_assert(finder_open(&finder, &world.pairs, &world.arena));
    ck_assert(finder_begin(&finder, &(Departures){0}, &(Departures){0}));
    while (!reach_has_goal(&finder.by_given) && _i % 4 > 0) {
        while (!finder_is_done(&finder))
            ck_assert(finder_advance(&finder));
        ck_assert(finder_keep(&finder, &root_landmarks[task.root_count++], &world.arena));
    }
    Search search;
    LotAnswer answer = {.arena = &world.arena, .effort = &world.effort};
    ck_assert(search_open(&search, &task));
    ck_assert_int_eq(search_run(&search, UINT64_MAX, &answer), SEARCH_MATCHED);
    ck_assert(naive_replays(&world.lot, answer.plan));
    ck_assert_int_eq(plan_cost(answer.plan, world.lot.metric),
                     naive_optimum(&world.lot, NAIVE_STATES));
    ck_assert_int_eq(search.open.bound, plan_cost(answer.plan, world.lot.metric));
    search_close(&search);
    world_close(&world);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_index_of_cubes_answers_as_a_scan_does, 0, 8);
    tcase_add_loop_test(tests, no_plan_to_a_cube_avoids_any_of_its_cuts, 0, 50);
    tcase_add_loop_test(tests, no_solution_avoids_a_landmark, 0, 50);
    tcase_add_loop_test(tests, with_or_without_root_landmarks_it_finds_the_naive_optimum, 0, 100);
}
