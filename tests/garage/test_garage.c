#include "puzzles/garage/garage.h"
#include "search/random.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

enum { SMALL = 6, CODES = 6 * 6 * 6 * 6 * 6 * 6, UNSOLVABLE = -1, TILES = 16 };

typedef struct {
    Garage garage;
    uint32_t initial[TILES], final[TILES];
    Lane lanes[2 * TILES];
} Example;

static Budget budget = {.limit = 1 << 30};

static bool may_move(const Garage *garage, const uint32_t *spots, uint32_t from, uint32_t to)
{
    bool is_joined = !garage->has_lanes;
    for (size_t i = 0; i < garage->lane_count; i++) {
        const uint32_t *ends = garage->lanes[i].ends;
        is_joined |= (ends[0] == from && ends[1] == to) || (ends[0] == to && ends[1] == from);
    }
    return is_joined && spots[from] != 0 && spots[to] == 0;
}

static void swap(uint32_t *spots, size_t one, size_t other)
{
    const uint32_t kept = spots[one];
    spots[one] = spots[other];
    spots[other] = kept;
}

static int code_of(const uint32_t *spots, uint32_t count)
{
    int code = 0;
    while (count-- > 0)
        code = code * SMALL + (int)spots[count];
    return code;
}

static int naive_optimum(const Garage *garage)
{
    static int depths[CODES], queue[CODES];
    const uint32_t count = garage->spot_count;
    memset(depths, 0xFF, sizeof depths);
    queue[0] = code_of(garage->initial, count);
    depths[queue[0]] = 0;
    for (int head = 0, tail = 1; head < tail; head++) {
        uint32_t spots[SMALL];
        for (uint32_t i = 0, code = queue[head]; i < SMALL; i++, code /= SMALL)
            spots[i] = code % SMALL;
        for (uint32_t pair = 0; pair < count * count; pair++) {
            if (!may_move(garage, spots, pair / count, pair % count))
                continue;
            swap(spots, pair / count, pair % count);
            const int code = code_of(spots, count);
            if (depths[code] < 0) {
                depths[code] = depths[queue[head]] + 1;
                queue[tail++] = code;
            }
            swap(spots, pair / count, pair % count);
        }
    }
    return depths[code_of(garage->final, count)];
}

static bool replays(const Garage *garage, GarageAnswer answer)
{
    const size_t size = garage->spot_count * sizeof(uint32_t);
    uint32_t *spots = memcpy(malloc(size), garage->initial, size);
    bool is_legal = true;
    for (size_t i = 0; i < answer.move_count; i++) {
        is_legal &= may_move(garage, spots, answer.moves[i].from, answer.moves[i].to);
        swap(spots, answer.moves[i].from, answer.moves[i].to);
    }
    is_legal &= memcmp(spots, garage->final, size) == 0;
    free(spots);
    return is_legal;
}

static void expect_optimum(const Garage *garage, GarageMethod method, int optimum)
{
    Arena arena = {.budget = &budget};
    const GarageAnswer answer = garage_solve(garage, method, &(Effort){.budget = &budget}, &arena);
    ck_assert_int_eq(answer.outcome, optimum == UNSOLVABLE ? OUTCOME_UNSOLVABLE : OUTCOME_SOLVED);
    if (optimum != UNSOLVABLE) {
        ck_assert_int_eq(answer.move_count, optimum);
        ck_assert(replays(garage, answer));
    }
    arena_release_all(&arena);
    ck_assert_uint_eq(budget.used, 0);
}

static void shuffle(Random *random, uint32_t *spots, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++)
        swap(spots, i, random_between(random, 0, (int)i));
}

static void make_small(Example *example, Random *random, bool is_distinct)
{
    const uint32_t count = random_between(random, 2, SMALL);
    for (uint32_t i = 0; i < count; i++)
        example->initial[i] = example->final[i] =
            is_distinct ? i : (uint32_t)random_below(random, 4);
    shuffle(random, example->initial, count);
    shuffle(random, example->final, count);
    example->garage =
        (Garage){count, SMALL, example->initial, example->final, .lanes = example->lanes};
}

/* A sliding-tile puzzle that ends with its tiles in order and the gap last. */
static void make_tiles(Example *example, uint32_t side, const uint32_t *initial)
{
    const uint32_t count = side * side;
    example->garage = (Garage){count, count, initial, example->final, true, example->lanes, 0};
    for (uint32_t i = 0; i < count; i++) {
        example->final[i] = (i + 1) % count;
        if (i % side > 0)
            example->lanes[example->garage.lane_count++] = (Lane){{i - 1, i}};
        if (i >= side)
            example->lanes[example->garage.lane_count++] = (Lane){{i, i - side}};
    }
}

START_TEST(every_method_finds_the_naive_optimum)
{
    Random random = {_i};
    for (int round = 0; round < 200; round++) {
        Example example;
        make_small(&example, &random, round % 2);
        Garage *garage = &example.garage;
        expect_optimum(garage, GARAGE_METHOD_AUTO, naive_optimum(garage));
        expect_optimum(garage, GARAGE_METHOD_BFS, naive_optimum(garage));
        garage->has_lanes = true;
        garage->lane_count = random_below(&random, 3 * (int)garage->spot_count);
        for (size_t i = 0; i < 2 * garage->lane_count; i++)
            example.lanes[i / 2].ends[i % 2] = random_below(&random, (int)garage->spot_count);
        expect_optimum(garage, GARAGE_METHOD_AUTO, naive_optimum(garage));
    }
}
END_TEST

/* The spot that the contract's rule empties next. */
static uint32_t next_by_the_rule(const Garage *garage, const uint32_t *spots, uint32_t empty)
{
    const uint32_t wanted = garage->final[empty];
    uint32_t from = 0;
    while (wanted ? spots[from] != wanted : spots[from] == garage->final[from])
        from++;
    return from;
}

START_TEST(distinct_cars_move_in_the_fixed_order)
{
    Random random = {7};
    for (int round = 0; round < 300; round++) {
        Example example;
        make_small(&example, &random, true);
        Arena arena = {.budget = &budget};
        const GarageAnswer answer =
            garage_solve(&example.garage, _i, &(Effort){.budget = &budget}, &arena);
        ck_assert(replays(&example.garage, answer));
        for (size_t i = 0; i < answer.move_count; i++) {
            const GarageMove move = answer.moves[i];
            ck_assert_uint_eq(move.from,
                              next_by_the_rule(&example.garage, example.initial, move.to));
            swap(example.initial, move.from, move.to);
        }
        arena_release_all(&arena);
    }
}
END_TEST

START_TEST(the_largest_garage_of_swapped_pairs_takes_three_moves_a_pair)
{
    static uint32_t initial[GARAGE_MAX_SPOTS], final[GARAGE_MAX_SPOTS];
    for (uint32_t i = 2; i < GARAGE_MAX_SPOTS; i++) {
        initial[i] = i;
        final[i] = i ^ 1;
    }
    const Garage garage = {GARAGE_MAX_SPOTS, GARAGE_MAX_SPOTS, initial, .final = final};
    expect_optimum(&garage, GARAGE_METHOD_AUTO, (GARAGE_MAX_SPOTS - 2) / 2 * 3);
}
END_TEST

/* The 8-puzzle has two hardest positions, 31 moves deep. */
static const uint32_t hardest_8_puzzle[] = {6, 4, 7, 8, 5, 0, 3, 2, 1};

START_TEST(sliding_tiles_have_their_known_answers)
{
    Example example;
    make_tiles(&example, 3, hardest_8_puzzle);
    expect_optimum(&example.garage, GARAGE_METHOD_AUTO, 31);
    make_tiles(&example, 4, (uint32_t[]){1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 14, 0});
    expect_optimum(&example.garage, GARAGE_METHOD_AUTO, UNSOLVABLE);
}
END_TEST

START_TEST(any_limit_leaves_a_true_bound)
{
    Example example;
    make_tiles(&example, 3, hardest_8_puzzle);
    GarageAnswer answer = {0};
    for (size_t limit = 100; answer.outcome != OUTCOME_SOLVED; limit += limit / 8) {
        Budget small = {.limit = _i ? limit : budget.limit};
        Effort effort = {.budget = &small, .allowance = _i ? 0 : limit};
        Arena arena = {.budget = &small};
        answer = garage_solve(&example.garage, GARAGE_METHOD_AUTO, &effort, &arena);
        ck_assert(answer.outcome == OUTCOME_SOLVED ||
                  effort.halt == (_i ? HALT_MEMORY : HALT_ALLOWANCE));
        ck_assert_int_ne(answer.outcome, OUTCOME_UNSOLVABLE);
        ck_assert_uint_le(answer.lower_bound, 31);
        arena_release_all(&arena);
        ck_assert_uint_eq(small.used, 0);
    }
}
END_TEST

START_TEST(playing_stops_at_the_first_illegal_move)
{
    static const struct {
        GarageMove second;
        GarageMoveFault fault;
    } cases[] = {{{1, 2}, GARAGE_MOVE_LEGAL},
                 {{2, 1}, GARAGE_MOVE_NO_CAR},
                 {{0, 1}, GARAGE_MOVE_SPOT_TAKEN},
                 {{0, 2}, GARAGE_MOVE_NO_LANE}};
    Example example;
    make_tiles(&example, 3, hardest_8_puzzle);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        uint32_t *spots = memcpy(example.initial, hardest_8_puzzle, sizeof hardest_8_puzzle);
        const GarageMove moves[] = {{2, 5}, cases[i].second};
        Arena arena = {.budget = &budget};
        GarageMoveFault fault = GARAGE_MOVE_LEGAL;
        ck_assert_uint_eq(garage_play(&example.garage, spots, moves, 2, &arena, &fault), i ? 1 : 2);
        ck_assert_int_eq(fault, cases[i].fault);
        ck_assert_uint_eq(spots[5], 7);
        arena_release_all(&arena);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_method_finds_the_naive_optimum, 0, 15);
    tcase_add_loop_test(tests, distinct_cars_move_in_the_fixed_order, GARAGE_METHOD_AUTO,
                        GARAGE_METHOD_BFS + 1);
    tcase_add_test(tests, the_largest_garage_of_swapped_pairs_takes_three_moves_a_pair);
    tcase_add_test(tests, sliding_tiles_have_their_known_answers);
    tcase_add_loop_test(tests, any_limit_leaves_a_true_bound, 0, 2);
    tcase_add_test(tests, playing_stops_at_the_first_illegal_move);
}
