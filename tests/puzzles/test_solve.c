#include "puzzles/lot/analyze.h"
#include "puzzles/lot/solve.h"
#include "support/lots.h"
#include "support/naive.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

enum {
    FORWARD = 1 << ENGINE_FORWARD,
    BACKWARD = 1 << ENGINE_BACKWARD,
    LANDMARKS = 1 << ENGINE_LANDMARKS,
    SUBLOT = 1 << ENGINE_SUBLOT,
    SEEDS = 8,
};

static const unsigned teams[] = {FORWARD, BACKWARD, LANDMARKS, SUBLOT, ALL_ENGINES};

static Budget budget = {.limit = 1 << 30};

/* Checks the plan, if there is one, and leaves its cost in `plan.count`. */
static LotAnswer solve_within(const Lot *lot, unsigned engines, Effort *effort)
{
    Arena arena = {.budget = effort->budget};
    Strategy strategy = lot_strategy;
    strategy.engines = engines;
    if (engines == SUBLOT) /* so that it can settle any lot */
        strategy.sublot_most_percent = 100;
    LotAnswer answer = lot_solve_by(lot, &strategy, effort, &arena);
    ck_assert_msg(effort->halt != HALT_FAULT, "%s", effort->fault);
    ck_assert(answer.bounds.has_plan ? naive_replays(lot, answer.plan)
                                     : answer.bounds.outcome != OUTCOME_SOLVED);
    answer.plan = (Plan){.count = plan_cost(answer.plan, lot->metric)};
    arena_release_all(&arena);
    ck_assert_uint_eq(effort->budget->used, 0);
    return answer;
}

static LotAnswer solve(const Lot *lot, unsigned engines, uint64_t allowance)
{
    return solve_within(lot, engines, &(Effort){.budget = &budget, .allowance = allowance});
}

static bool is_true_of(LotAnswer answer, int optimum)
{
    if (optimum == NAIVE_UNSOLVABLE)
        return !answer.bounds.has_plan;
    if (answer.bounds.outcome == OUTCOME_SOLVED)
        return answer.bounds.lower_bound == optimum && (int)answer.plan.count == optimum;
    return answer.bounds.outcome == OUTCOME_LIMIT_REACHED && answer.bounds.lower_bound <= optimum;
}

/* The same cars, moved to where they are farthest from solved. */
static Lot hardest_of(Lot lot)
{
    Arena arena = {.budget = &budget};
    const Analysis analysis =
        lot_analyze(&lot, &(Effort){.budget = &budget, .allowance = 50000}, &arena);
    if (analysis.outcome == OUTCOME_SOLVED)
        lot.start = analysis.hardest;
    arena_release_all(&arena);
    return lot;
}

/* Crowded, not plainly stuck, and at least this far from solved by the backward engine's bound. */
static Lot hard_lot(Random *random, int shortest_side, int longest_side, int least_cost)
{
    for (;;) {
        const int rows = random_between(random, shortest_side, longest_side);
        const int cols = random_between(random, shortest_side, longest_side);
        const Lot lot = random_lot(random, rows, cols, random_between(random, 68, 80));
        if (solve(&lot, BACKWARD, 30000).bounds.lower_bound >= least_cost)
            return lot;
    }
}

static void assert_all_find(const Lot *lot, int optimum)
{
    for (int i = 0; i < COUNT_OF(teams); i++) {
        const LotAnswer answer = solve(lot, teams[i], teams[i] == LANDMARKS ? 100000 : 0);
        ck_assert(is_true_of(answer, optimum));
        ck_assert(answer.bounds.outcome != OUTCOME_LIMIT_REACHED || teams[i] == LANDMARKS);
    }
}

START_TEST(every_engine_finds_the_naive_optimum)
{
    Random random = {_i};
    for (int i = 0; i < 100; i++) {
        int optimum = 0;
        const Lot lot = known_lot(&random, &optimum);
        assert_all_find(&lot, optimum);
        if (optimum == NAIVE_UNSOLVABLE)
            continue;
        const Lot deeper = hardest_of(lot);
        optimum = naive_optimum(&deeper, 2000);
        if (optimum != NAIVE_GAVE_UP)
            assert_all_find(&deeper, optimum);
    }
}
END_TEST

START_TEST(the_engines_agree_where_no_naive_search_can_follow)
{
    Random random = {_i};
    int compared = 0;
    for (int i = 0; i < 5; i++) {
        const Lot lot = hard_lot(&random, 6, 11, 11);
        const LotAnswer all = solve(&lot, ALL_ENGINES, 2000000);
        if (all.bounds.outcome == OUTCOME_LIMIT_REACHED)
            continue;
        const int optimum = all.bounds.has_plan ? all.bounds.lower_bound : NAIVE_UNSOLVABLE;
        const LotAnswer backward = solve(&lot, BACKWARD, 4000000);
        const LotAnswer landmarks = solve(&lot, LANDMARKS, 1000000);
        ck_assert(is_true_of(backward, optimum) && is_true_of(landmarks, optimum));
        compared += backward.bounds.outcome == all.bounds.outcome &&
                    landmarks.bounds.outcome == all.bounds.outcome;
    }
    ck_assert_int_gt(compared, 0);
}
END_TEST

/* Pads a lot out to the largest grid, with a wall around it but for the target's row, and with
 * idle cars in the rows below up to the most that there may be. */
static Lot widened(Lot lot)
{
    const Car target = lot.cars[lot.target];
    for (int row = 0; row < lot.rows; row++)
        lot.walls[row] |= (uint32_t)(row != target.line) << lot.cols;
    lot.walls[lot.rows] = (2U << lot.cols) - 1;
    for (int i = 0; lot.car_count < LOT_MAX_CARS; i++) {
        lot.start.of[lot.car_count] = i % 6 * 5;
        lot.cars[lot.car_count++] = (Car){false, lot.rows + 1 + i / 6, 2};
    }
    lot.rows = lot.cols = LOT_MAX_SIDE;
    return lot;
}

START_TEST(the_widest_lots_are_solved)
{
    const Lot small = lot_from_text("BB.C../D..C../DAAC../D.EEE./..F..G/HHF..G");
    const int optimum = naive_optimum(&small, 100000);
    ck_assert_int_eq(optimum, 5);
    const Lot lot = widened(small);
    const LotAnswer answer = solve(&lot, teams[_i], 0);
    ck_assert_int_eq(answer.bounds.outcome, OUTCOME_SOLVED);
    ck_assert_int_eq(answer.bounds.lower_bound, optimum);
}
END_TEST

/* A deep lot in the corner of a large one, where only `d` and `e` must move, once each. */
START_TEST(idle_cars_cost_next_to_nothing)
{
    const Lot corner = lot_from_text("JJJIIE/KC.BBE/KCAA.E/K.GFFF/..GDLL/HH.D..");
    const Lot lot = lot_from_text(
        "JJJIIEx..dd./KC.BBEx...e./KCAA.E....e./K.GFFFx.a.TT/..GDLLxQaWW./HH.D..xQVVV./"
        "OOOOOOOOOOOO/.Z..U.SSS.../.Z..U.....g./.YYYbb.fccg./hh.....f.PP./.....XXRR...");
    const LotAnswer answer = solve(&lot, ALL_ENGINES, 5000000);
    ck_assert_int_eq(answer.bounds.outcome, OUTCOME_SOLVED);
    ck_assert_int_eq(answer.bounds.lower_bound, naive_optimum(&corner, 100000) + 2);
}
END_TEST

/* A lot that takes any choice of engines some work. A SAT encoding confirms its optimum. */
static const char *const laborious =
    "YGWWS..UU/YG.ZSPPP./QQFZ.II../..FE.CRRT/AAXEOC..T/.KXEO.LLL/.KXBBNNNV/.K...DD.V/JJJHH.MMV";
enum { LABORIOUS_OPTIMUM = 16 };

static uint64_t work_to_solve(const Lot *lot, unsigned engines)
{
    Effort effort = {.budget = &budget};
    ck_assert_int_eq(solve_within(lot, engines, &effort).bounds.outcome, OUTCOME_SOLVED);
    return effort.work;
}

START_TEST(a_halt_at_any_time_leaves_a_true_answer)
{
    const Lot lot = lot_from_text(laborious);
    const uint64_t work = work_to_solve(&lot, teams[_i]);
    for (uint64_t allowance = 1; allowance < work; allowance += allowance / 2 + 1) {
        Effort effort = {.budget = &budget, .allowance = allowance};
        const LotAnswer answer = solve_within(&lot, teams[_i], &effort);
        ck_assert(is_true_of(answer, LABORIOUS_OPTIMUM));
        ck_assert(answer.bounds.outcome == OUTCOME_SOLVED || effort.halt == HALT_ALLOWANCE);
        ck_assert_uint_lt(effort.work, allowance + 50000);
    }
}
END_TEST

START_TEST(any_shortage_of_memory_leaves_a_true_answer)
{
    const Lot lot = lot_from_text(laborious);
    LotAnswer answer = {0};
    for (size_t limit = 100; answer.bounds.outcome != OUTCOME_SOLVED; limit += limit / 8) {
        Effort effort = {.budget = &(Budget){.limit = limit}};
        answer = solve_within(&lot, teams[_i], &effort);
        ck_assert(is_true_of(answer, LABORIOUS_OPTIMUM));
        ck_assert(answer.bounds.outcome == OUTCOME_SOLVED || effort.halt == HALT_MEMORY);
    }
}
END_TEST

START_TEST(the_same_lot_gets_the_same_plan_under_any_limits_that_suffice)
{
    const Lot lot = lot_from_text(laborious);
    const uint64_t work = work_to_solve(&lot, ALL_ENGINES);
    Arena arena = {.budget = &budget};
    const Plan first = lot_solve(&lot, &(Effort){.budget = &budget}, &arena).plan;
    Effort tight = {.budget = &(Budget){.limit = 4 << 20}, .allowance = work};
    const Plan again = lot_solve(&lot, &tight, &arena).plan;
    ck_assert_uint_eq(first.count, again.count);
    ck_assert_mem_eq(first.slides, again.slides, first.count * sizeof(Slide));
    arena_release_all(&arena);
}
END_TEST

START_TEST(a_plan_that_could_not_be_kept_is_not_taken_for_none)
{
    const Lot lot = lot_from_text("AA./xxx");
    LotAnswer answer = {0};
    for (size_t limit = 0; answer.bounds.outcome != OUTCOME_SOLVED; limit += 64) {
        Arena arena = {.budget = &(Budget){.limit = limit}};
        answer = lot_solve_with(&lot, teams[_i], &(Effort){.budget = &budget}, &arena);
        ck_assert(answer.bounds.outcome != OUTCOME_UNSOLVABLE && answer.bounds.lower_bound == 1);
        arena_release_all(&arena);
    }
}
END_TEST

static const char *const three_moves = "..B./AAB./.CC./....";

START_TEST(a_known_plan_is_kept_only_if_it_is_shortest)
{
    const Lot lot = lot_from_text(three_moves);
    Slide slides[] = {{2, 1, 2}, {2, 2, 0}, {1, 0, 2}, {0, 0, 1}, {1, 2, 2}, {0, 1, 2}};
    Arena arena = {.budget = &budget};
    Effort effort = {.budget = &budget};
    const LotAnswer answer =
        lot_solve_from(&lot, (Plan){slides, COUNT_OF(slides)}, &effort, &arena);
    ck_assert_int_eq(answer.bounds.outcome, OUTCOME_SOLVED);
    ck_assert_uint_eq(answer.plan.count, 3);
    arena_release_all(&arena);
}
END_TEST

/* The plan drives through a car, as one from a faulty engine might. */
START_TEST(a_planted_illegal_plan_is_a_fault_and_not_an_answer)
{
    const Lot lot = lot_from_text(three_moves);
    Slide slides[] = {{0, 0, 2}};
    Arena arena = {.budget = &budget};
    Effort effort = {.budget = &budget};
    const LotAnswer answer = lot_solve_from(&lot, (Plan){slides, 1}, &effort, &arena);
    ck_assert_int_eq(effort.halt, HALT_FAULT);
    ck_assert(answer.bounds.outcome == OUTCOME_LIMIT_REACHED && !answer.bounds.has_plan);
    arena_release_all(&arena);
}
END_TEST

static const struct {
    const char *board;
    StuckKind kind;
    const char *cars; /* at fault; the letters on each board run from A without a gap */
} stuck_lots[] = {
    {"....../AA.x.x/......", STUCK_BEHIND_WALL, ""},
    {"......../DDAABBCC/........", STUCK_BEHIND_CARS, "BC"},
    {"...B../AA.B../...B..", STUCK_JAMMED, "B"},
    {"..B.../..B.../AAB.../....../....../CCCDD.", STUCK_JAMMED, "B"},
    {"...B../...B../AA.C../...C../...x../......", STUCK_JAMMED, "C"},
};

START_TEST(a_plainly_stuck_lot_names_the_cause)
{
    const Lot lot = lot_from_text(stuck_lots[_i].board);
    const LotAnswer answer = solve(&lot, ALL_ENGINES, 0);
    ck_assert_int_eq(answer.bounds.outcome, OUTCOME_UNSOLVABLE);
    ck_assert_int_eq(answer.stuck.kind, stuck_lots[_i].kind);
    char cars[LOT_MAX_CARS + 1] = {0};
    for (int i = 0; i < answer.stuck.car_count; i++)
        cars[i] = (char)('A' + answer.stuck.cars[i]);
    ck_assert_str_eq(cars, stuck_lots[_i].cars);
    if (answer.stuck.kind == STUCK_BEHIND_WALL)
        ck_assert(answer.stuck.wall.row == 1 && answer.stuck.wall.col == 3);
}
END_TEST

/* Whether, in every state with the target as near to the goal as it gets, a named car stops it. */
static bool is_stopped_by(const Lot *lot, const Stuck *stuck)
{
    size_t count = 0;
    Positions *states = naive_reachable(lot, 2000, &count);
    const int way = lot->start.of[lot->target] < lot->goal_first ? 1 : -1;
    int farthest = -LOT_MAX_SIDE;
    bool is_named = true;
    for (size_t i = 0; i < count; i++) {
        const int reached = way * states[i].of[lot->target];
        const Obstacle obstacle = lot_obstacle(lot, &states[i], lot->target, way);
        is_named |= reached > farthest;
        farthest = reached > farthest ? reached : farthest;
        if (reached == farthest)
            is_named &= obstacle.kind == OBSTACLE_CAR &&
                        memchr(stuck->cars, obstacle.car, stuck->car_count);
    }
    free(states);
    return is_named;
}

START_TEST(the_cars_named_in_a_jam_are_those_in_the_way)
{
    Random random = {_i};
    for (int jams = 0; jams < 50;) {
        int optimum = 0;
        const Lot lot = known_lot(&random, &optimum);
        const LotAnswer answer = solve(&lot, ALL_ENGINES, 0);
        if (answer.stuck.kind == STUCK_JAMMED) {
            ck_assert(is_stopped_by(&lot, &answer.stuck));
            jams++;
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_engine_finds_the_naive_optimum, 0, SEEDS);
    tcase_add_loop_test(tests, the_engines_agree_where_no_naive_search_can_follow, 0, SEEDS);
    tcase_add_loop_test(tests, the_widest_lots_are_solved, 1, COUNT_OF(teams));
    tcase_add_test(tests, idle_cars_cost_next_to_nothing);
    tcase_add_loop_test(tests, a_halt_at_any_time_leaves_a_true_answer, 1, COUNT_OF(teams));
    tcase_add_loop_test(tests, any_shortage_of_memory_leaves_a_true_answer, 1, COUNT_OF(teams));
    tcase_add_test(tests, the_same_lot_gets_the_same_plan_under_any_limits_that_suffice);
    tcase_add_loop_test(tests, a_plan_that_could_not_be_kept_is_not_taken_for_none, 0,
                        COUNT_OF(teams));
    tcase_add_test(tests, a_known_plan_is_kept_only_if_it_is_shortest);
    tcase_add_test(tests, a_planted_illegal_plan_is_a_fault_and_not_an_answer);
    tcase_add_loop_test(tests, a_plainly_stuck_lot_names_the_cause, 0, COUNT_OF(stuck_lots));
    tcase_add_loop_test(tests, the_cars_named_in_a_jam_are_those_in_the_way, 0, 4);
}
