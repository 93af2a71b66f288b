/* Holds the two clause-learning engines, and their formulas alone, against the naive search. */
#include "puzzles/lot/cubes/reach.h"
#include "puzzles/lot/sat/cores.h"
#include "puzzles/lot/sat/improve.h"
#include "puzzles/lot/sat/moves.h"
#include "puzzles/lot/sat/rounds.h"
#include "puzzles/lot/solve.h"
#include "support/lots.h"
#include "support/naive.h"
#include "support/suite.h"

#include <sys/param.h>

enum { SEEDS = 4, LOTS_PER_SEED = 100, DEEPEST = 24, AMPLE_WORK = 500000000 };

/* It points into itself. */
typedef struct {
    Budget budget;
    Effort effort;
    Arena arena;
    Placements placements;
    Pairs pairs;
} Rig;

/* With `is_plain`, the pairs rule out nothing but overlaps. */
static bool rig_open(Rig *rig, const Lot *lot, size_t memory, bool is_plain)
{
    rig->budget = (Budget){.limit = memory};
    rig->effort = (Effort){.budget = &rig->budget, .allowance = AMPLE_WORK};
    rig->arena = (Arena){.budget = &rig->budget};
    placements_init(&rig->placements, lot);
    return pairs_open(&rig->pairs, &rig->placements, &rig->effort) &&
           (is_plain || pairs_keep_reachable(&rig->pairs));
}

static void rig_close(Rig *rig)
{
    pairs_close(&rig->pairs);
    arena_release_all(&rig->arena);
    ck_assert_uint_eq(rig->budget.used, 0);
}

/* No other engine helps, and no head start settles the lot first. */
static LotAnswer run_from(Rig *rig, const Engine *engine, Plan known, uint64_t work_per_turn)
{
    const Lot *lot = rig->placements.lot;
    LotAnswer answer = {.arena = &rig->arena, .effort = &rig->effort};
    LandmarkList landmarks = {.arena = {.budget = &rig->budget}};
    LotProblem problem = {lot,          &rig->placements,  &rig->pairs,
                          &rig->effort, .answer = &answer, .strategy = &lot_strategy,
                          &landmarks};
    if (known.count > 0 && !answer_offer_plan(&answer, lot, known)) {
        effort_halt(&rig->effort, HALT_MEMORY);
        return answer;
    }
    void *state = engine->open(&problem);
    while (state && problem_is_open(&problem) && engine->run(state, work_per_turn)) {
    }
    if (state)
        engine->close(state);
    arena_release_all(&landmarks.arena);
    return answer;
}

static LotAnswer run_alone(Rig *rig, uint64_t work_per_turn)
{
    return run_from(rig, &cores_engine, (Plan){0}, work_per_turn);
}

/* Some random slides, and then a shortest way on from there. */
static Plan plan_with_detour(const Lot *lot, int tries, Random *random, Slide *slides)
{
    Plan plan = {slides, 0};
    Lot later = *lot;
    for (int i = 0; i < tries; i++) {
        const int car = random_below(random, lot->car_count), from = later.start.of[car];
        const int distance = random_between(random, -3, 3);
        if (distance != 0 && lot_obstacle(lot, &later.start, car, distance).kind == OBSTACLE_NONE) {
            later.start.of[car] = from + distance;
            slides[plan.count++] = (Slide){car, from, from + distance};
        }
    }
    Budget budget = {.limit = 1 << 30};
    Arena arena = {.budget = &budget};
    const Plan rest = lot_solve(&later, &(Effort){.budget = &budget}, &arena).plan;
    for (size_t i = 0; i < rest.count; i++)
        slides[plan.count++] = rest.slides[i];
    arena_release_all(&arena);
    return plan;
}

static Lot solvable_lot(Random *random, int shallowest, int *optimum)
{
    for (;;) {
        const Lot lot = known_lot(random, optimum);
        if (shallowest <= *optimum && *optimum <= DEEPEST)
            return lot;
    }
}

static void check_solved(const Lot *lot, const LotAnswer *answer, int optimum)
{
    ck_assert_int_eq(answer->effort->halt, HALT_NONE);
    ck_assert_int_eq(answer->bounds.outcome, OUTCOME_SOLVED);
    ck_assert_int_eq(answer->bounds.lower_bound, optimum);
    ck_assert_int_eq(plan_cost(answer->plan, lot->metric), optimum);
    ck_assert(naive_replays(lot, answer->plan));
}

START_TEST(the_cores_engine_finds_the_optimum_for_any_goal_and_metric)
{
    Random random = {_i};
    for (int i = 0; i < LOTS_PER_SEED; i++) {
        int optimum = 0;
        const Lot lot = solvable_lot(&random, 1 + i % 3, &optimum);
        Rig rig;
        ck_assert(rig_open(&rig, &lot, 1 << 30, false));
        const LotAnswer answer = run_alone(&rig, i % 2 ? 1 : UINT64_MAX);
        check_solved(&lot, &answer, optimum);
        rig_close(&rig);
    }
}
END_TEST

START_TEST(the_rounds_engine_turns_any_plan_into_the_optimum)
{
    Random random = {300 + _i};
    for (int i = 0; i < LOTS_PER_SEED; i++) {
        int optimum = 0;
        const Lot lot = solvable_lot(&random, 1 + i % 3, &optimum);
        Slide slides[DEAREST_TO_IMPROVE];
        const Plan known = plan_with_detour(&lot, i % 3 * 8, &random, slides);
        Rig rig;
        ck_assert(rig_open(&rig, &lot, 1 << 30, i % 4 == 0));
        const LotAnswer answer = run_from(&rig, &rounds_engine, known, i % 2 ? 1 : UINT64_MAX);
        check_solved(&lot, &answer, optimum);
        rig_close(&rig);
    }
}
END_TEST

START_TEST(a_solution_fits_in_as_many_rounds_as_it_has_moves)
{
    Random random = {400 + _i};
    int refutations = 0;
    for (int i = 0; i < LOTS_PER_SEED; i++) {
        int optimum = 0;
        const Lot lot = known_lot(&random, &optimum);
        const int count = optimum == NAIVE_UNSOLVABLE ? 12 : optimum + optimum % 2;
        Rig rig;
        Rounds rounds;
        ck_assert(rig_open(&rig, &lot, 1 << 30, true) && rounds_open(&rounds, &rig.pairs));
        while (rounds.count < count)
            ck_assert(rounds_add(&rounds));
        rounds_ask(&rounds, count, ALWAYS);
        const Verdict verdict = cdcl_solve(rounds.cdcl, UINT64_MAX);
        ck_assert_int_eq(verdict, optimum == NAIVE_UNSOLVABLE ? UNSATISFIABLE : SATISFIABLE);
        ck_assert(verdict == UNSATISFIABLE || naive_replays(&lot, rounds_read_plan(&rounds)));
        refutations += verdict == UNSATISFIABLE;
        rounds_close(&rounds);
        rig_close(&rig);
    }
    ck_assert(0 < refutations && refutations < LOTS_PER_SEED);
}
END_TEST

static Verdict solve_without_wildcards(Cdcl *cdcl, const MoveLists *lists, const Lot *lot)
{
    Literal assumptions[LOT_MAX_CARS];
    for (int car = 0; car < lot->car_count; car++)
        assumptions[car] = negated(moves_wildcard(lists, car));
    cdcl_assume(cdcl, (Literals){assumptions, lot->car_count});
    return cdcl_solve(cdcl, UINT64_MAX);
}

START_TEST(the_move_lists_admit_a_solution_and_nothing_else)
{
    enum { MOST_MOVES = 3 };
    Random random = {100 + _i};
    int solutions = 0, refutations = 0;
    for (int i = 0; i < LOTS_PER_SEED; i++) {
        int optimum = 0;
        const Lot lot = known_lot(&random, &optimum);
        Rig rig;
        ck_assert(rig_open(&rig, &lot, 1 << 30, true));
        const LotAnswer known = lot_solve_with(&lot, 1 << ENGINE_FORWARD, &rig.effort, &rig.arena);
        int needed[LOT_MAX_CARS] = {0};
        for (Slide *slide = known.plan.slides; slide != known.plan.slides + known.plan.count;
             slide++)
            needed[slide->car] += slide_cost(*slide, lot.metric);
        Cdcl *cdcl = cdcl_open(MAX_EVENTS, &rig.effort);
        MoveLists *lists = moves_open(&rig.pairs, cdcl, &rig.arena);
        for (int car = 0; car < lot.car_count; car++) {
            const int spare = random_below(&random, known.bounds.has_plan ? 2 : MOST_MOVES + 1);
            for (int move = 0; move < needed[car] + spare; move++)
                ck_assert(moves_extend(lists, car));
        }
        const Verdict verdict = solve_without_wildcards(cdcl, lists, &lot);
        ck_assert_int_eq(verdict, optimum == NAIVE_UNSOLVABLE ? UNSATISFIABLE : SATISFIABLE);
        ck_assert(verdict == UNSATISFIABLE || naive_replays(&lot, moves_read_plan(lists)));
        solutions += verdict == SATISFIABLE;
        refutations += verdict == UNSATISFIABLE;
        cdcl_close(cdcl);
        rig_close(&rig);
    }
    ck_assert(solutions > 0 && refutations > 0);
}
END_TEST

/* Too large for the naive search, and deep enough for landmarks to be found on the way. */
START_TEST(both_agree_with_the_other_engines_on_larger_lots)
{
    Random random = {200 + _i};
    for (int compared = 0; compared < 6;) {
        const int side = random_between(&random, 7, 10);
        const Lot lot = random_lot(&random, side, side, 72);
        Rig rig;
        ck_assert(rig_open(&rig, &lot, 1 << 30, false));
        Effort brief = {.budget = &rig.budget, .allowance = 300000};
        const Bounds others =
            lot_solve_with(&lot, ALL_ENGINES & ~(1 << ENGINE_CORES | 1 << ENGINE_ROUNDS), &brief,
                           &rig.arena)
                .bounds;
        if (others.outcome == OUTCOME_SOLVED && others.cost >= 11 && others.cost <= DEEPEST) {
            const LotAnswer answer = run_alone(&rig, 10000);
            check_solved(&lot, &answer, others.cost);
            Slide slides[DEAREST_TO_IMPROVE];
            const Plan known = plan_with_detour(&lot, 12, &random, slides);
            const LotAnswer improved = run_from(&rig, &rounds_engine, known, 10000);
            check_solved(&lot, &improved, others.cost);
            compared++;
        }
        rig_close(&rig);
    }
}
END_TEST

START_TEST(any_shortage_of_memory_ends_cleanly)
{
    const Lot lot = lot_from_text("II.JJ.G./QTU.KKG./QTUL.BRR/AAML.BV./FFM.PBV./.EM.PHCC/.E.DDHSS/"
                                  "OO..NNN.");
    Slide slides[DEAREST_TO_IMPROVE];
    const Plan known = _i ? plan_with_detour(&lot, 30, &(Random){0}, slides) : (Plan){0};
    bool is_solved = false;
    for (size_t limit = 1000; !is_solved; limit += MIN(limit, _i ? 100000 : 20000)) {
        Rig rig;
        if (rig_open(&rig, &lot, limit, false)) {
            const LotAnswer answer =
                run_from(&rig, _i ? &rounds_engine : &cores_engine, known, UINT64_MAX);
            is_solved = rig.effort.halt != HALT_MEMORY;
            ck_assert_int_le(answer.bounds.lower_bound, 15);
            if (is_solved)
                check_solved(&lot, &answer, 15);
        }
        rig_close(&rig);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_cores_engine_finds_the_optimum_for_any_goal_and_metric, 0,
                        SEEDS);
    tcase_add_loop_test(tests, the_move_lists_admit_a_solution_and_nothing_else, 0, SEEDS);
    tcase_add_loop_test(tests, both_agree_with_the_other_engines_on_larger_lots, 0, SEEDS);
    tcase_add_loop_test(tests, the_rounds_engine_turns_any_plan_into_the_optimum, 0, SEEDS);
    tcase_add_loop_test(tests, a_solution_fits_in_as_many_rounds_as_it_has_moves, 0, SEEDS);
    tcase_add_loop_test(tests, any_shortage_of_memory_ends_cleanly, 0, 2);
}
