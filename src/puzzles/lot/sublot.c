#include "puzzles/lot/sublot.h"

#include "puzzles/lot/backward/search.h"
#include "puzzles/lot/cubes/narrow.h"
#include "puzzles/lot/landmarks/cuts.h"
#include "puzzles/lot/lines.h"
#include "puzzles/lot/solver.h"

#include <assert.h>
#include <limits.h>

enum { NO_CAR = -1 };

typedef struct {
    LotProblem *whole;
    Arena arena;
    Strategy strategy;
    bool is_kept[LOT_MAX_CARS];
    Departures of_kept;   /* all of the kept cars */
    int absent_moves;     /* that every solution of the whole makes, at least */
    Departures landmarks; /* that show it */

    Lot lot;
    uint8_t car_in_whole[LOT_MAX_CARS];
    LotAnswer answer;
    Solver solver;
} Sublot;

/* The cells of its line that a car covers wherever it goes. */
static uint64_t always_covered(const LotProblem *whole, int car)
{
    const Range range = whole->placements->ranges[car];
    uint64_t cells = UINT64_MAX;
    for (int i = 0; i < range.count; i++)
        if (pairs_has(whole->pairs, range.first_bit + i))
            cells &= cells_at(whole->lot->cars[car], range.lowest + i);
    return cells;
}

/* An absent car leaves walls on the cells that it never clears. */
static void build_lot(Sublot *sublot)
{
    const Lot *whole = sublot->whole->lot;
    Lot *lot = &sublot->lot;
    *lot = *whole;
    lot->car_count = 0;
    for (int car = 0; car < whole->car_count; car++) {
        if (car == whole->target)
            lot->target = lot->car_count;
        if (sublot->is_kept[car]) {
            sublot->car_in_whole[lot->car_count] = car;
            lot->start.of[lot->car_count] = whole->start.of[car];
            lot->cars[lot->car_count++] = whole->cars[car];
            continue;
        }
        FOR_EACH_BIT (along, always_covered(sublot->whole, car)) {
            const Cell cell = car_cell(whole->cars[car], (int)along);
            lot->walls[cell.row] |= 1U << cell.col;
        }
    }
    sublot->whole->effort->work += 100 + 16 * sublot->whole->placements->words;
}

static void count_absent_moves(Sublot *sublot)
{
    const Pairs *pairs = sublot->whole->pairs;
    const Departures every = every_departure(pairs);
    Cube goal;
    pairs_goal_cube(pairs, &goal);
    sublot->landmarks = sublot->of_kept;
    const int cuts = cuts_count(pairs, &every, &goal, &sublot->landmarks);
    departures_remove_all(&sublot->landmarks, &sublot->of_kept, pairs->vectors);
    sublot->absent_moves = cuts == CUTS_UNREACHABLE ? 0 : cuts;
}

static void begin_with(Sublot *sublot, int car)
{
    assert(!sublot->is_kept[car]);
    sublot->is_kept[car] = true;
    departures_add_car(&sublot->of_kept, sublot->whole->pairs, car);
    build_lot(sublot);
    count_absent_moves(sublot);
    arena_release(&sublot->arena, sublot->answer.plan.slides);
    sublot->answer = (LotAnswer){.arena = &sublot->arena, .effort = sublot->whole->effort};
    solver_open(&sublot->solver, &sublot->lot, &sublot->strategy, &sublot->answer);
}

/* The placements of an absent car that the sublot's plan runs into, as bits of the car's word. */
static uint64_t placements_in_the_way(const Sublot *sublot, int absent)
{
    const Car car = sublot->whole->lot->cars[absent];
    const Range range = sublot->whole->placements->ranges[absent];
    const Plan plan = sublot->answer.plan;
    uint64_t positions = 0;
    for (const Slide *slide = plan.slides; slide < plan.slides + plan.count; slide++) {
        const Car mover = sublot->lot.cars[slide->car];
        positions |=
            positions_touching(car, cells_on_line_of(car, mover, cells_swept(mover, *slide)));
    }
    sublot->whole->effort->work += 1 + plan.count / 4;
    return positions >> range.lowest << range.first_bit % WORD_BITS & range_mask(range);
}

/* The states in which the kept cars are at their start, and the others out of the plan's way. */
static Cube find_way_clear(const Sublot *sublot)
{
    const LotProblem *whole = sublot->whole;
    Cube clear = {0};
    for (int car = 0; car < whole->lot->car_count; car++) {
        const Range range = whole->placements->ranges[car];
        const size_t w = range_word(range);
        clear.words[w] |=
            range_mask(range) & (sublot->is_kept[car] ? whole->pairs->start.words[w]
                                                      : ~placements_in_the_way(sublot, car));
    }
    return clear;
}

/* How many more moves a car makes in the whole's best plan than the bound gives it credit for. */
static int uncounted_moves(const Sublot *sublot, int car)
{
    const Range range = sublot->whole->placements->ranges[car];
    const uint64_t counted =
        departing_cars(sublot->whole->pairs, &sublot->landmarks, range_word(range));
    int moves = -((counted & range_mask(range)) != 0);
    const Plan plan = sublot->whole->answer->plan;
    for (size_t i = 0; i < plan.count; i++)
        moves += plan.slides[i].car == car;
    return moves;
}

/* Of the cars that start in the way, the one whose absence seems to hide the most. */
static int choose_obstacle(const Sublot *sublot, const Cube *clear)
{
    const LotProblem *whole = sublot->whole;
    int chosen = NO_CAR, most = INT_MIN;
    for (int car = 0; car < whole->lot->car_count; car++) {
        const int start = placement_of(whole->placements, car, whole->lot->start.of[car]);
        if (!bits_has(clear->words, start) && uncounted_moves(sublot, car) > most) {
            most = uncounted_moves(sublot, car);
            chosen = car;
        }
    }
    return chosen;
}

/* Offers the whole a plan: some first moves, and then those of the sublot. */
static void offer_after(Sublot *sublot, Plan first)
{
    const LotProblem *whole = sublot->whole;
    const Plan own = sublot->answer.plan;
    Plan plan = {arena_take(&sublot->arena, first.count + own.count, sizeof(Slide)), 0};
    for (size_t i = 0; plan.slides && i < first.count; i++)
        plan.slides[plan.count++] = first.slides[i];
    for (size_t i = 0; plan.slides && i < own.count; i++)
        plan.slides[plan.count++] =
            (Slide){sublot->car_in_whole[own.slides[i].car], own.slides[i].from, own.slides[i].to};
    if (!plan.slides || !answer_offer_plan(whole->answer, whole->lot, plan))
        effort_halt(whole->effort, HALT_MEMORY);
    arena_release(&sublot->arena, plan.slides);
}

/* Looks briefly for moves of the absent cars that clear the way for the sublot's plan. */
static void clear_the_way(Sublot *sublot, Cube clear)
{
    enum { MOST_WORK = 10000 };
    const Pairs *pairs = sublot->whole->pairs;
    if (!narrow_all(pairs, &clear, pairs->vectors))
        return;
    SearchTask task = {pairs, every_departure(pairs), .goal = &clear};
    departures_remove_all(&task.allowed, &sublot->of_kept, pairs->vectors);
    LotAnswer first = {.arena = &sublot->arena, .effort = pairs->effort};
    Search search;
    if (search_open(&search, &task))
        search_run(&search, MOST_WORK, &first);
    search_close(&search);
    if (first.bounds.has_plan)
        offer_after(sublot, first.plan);
    arena_release(&sublot->arena, first.plan.slides);
}

static void *open_sublot(void *shared)
{
    LotProblem *whole = shared;
    Sublot *sublot = EFFORT_NEW_STATE(whole->effort, Sublot);
    if (!sublot)
        return NULL;
    sublot->whole = whole;
    sublot->strategy = *whole->strategy;
    sublot->strategy.engines = ALL_ENGINES & ~(1U << ENGINE_SUBLOT);
    begin_with(sublot, whole->lot->target);
    return sublot;
}

static void report_bound(const Sublot *sublot)
{
    LotProblem *whole = sublot->whole;
    const int bound = sublot->answer.bounds.lower_bound + sublot->absent_moves;
    if (bound > whole->sublot_bound) {
        whole->sublot_bound = bound;
        whole->sublot_cars = sublot->lot.car_count;
        whole->sublot_departures = sublot->landmarks;
        departures_add_all(&whole->sublot_departures, &sublot->of_kept, whole->pairs->vectors);
    }
}

/* Passes on what the sublot has shown, and grows it once it can no longer prove the whole's best
 * plan shortest. False if it would then be too nearly the whole to gain anything. */
static bool review(Sublot *sublot)
{
    LotProblem *whole = sublot->whole;
    const Bounds *own = &sublot->answer.bounds;
    Bounds *bounds = &whole->answer->bounds;
    if (own->outcome == OUTCOME_UNSOLVABLE)
        bounds_prove_unsolvable(bounds, whole->effort);
    else
        bounds_raise(bounds, own->lower_bound + sublot->absent_moves, whole->effort);
    report_bound(sublot);
    if (!problem_is_open(whole) || !own->has_plan ||
        !bounds_would_improve(bounds, own->cost + sublot->absent_moves))
        return true;
    const Cube clear = find_way_clear(sublot);
    const int obstacle = choose_obstacle(sublot, &clear);
    if (obstacle == NO_CAR) {
        offer_after(sublot, (Plan){0});
        return true;
    }
    if (own->cost + sublot->absent_moves >= bounds->lower_bound)
        clear_the_way(sublot, clear);
    if (!problem_is_open(whole) ||
        sublot->lot.car_count * 100 >= whole->lot->car_count * whole->strategy->sublot_most_percent)
        return false;
    solver_close(&sublot->solver);
    begin_with(sublot, obstacle);
    return true;
}

static bool run_sublot(void *state, uint64_t work)
{
    Sublot *sublot = state;
    Effort *effort = sublot->whole->effort;
    for (const uint64_t end = effort->work + work;
         effort->work < end && problem_is_open(sublot->whole);) {
        solver_run(&sublot->solver, 1);
        if (!effort_spend(effort, 1) || !review(sublot))
            return false;
    }
    return true;
}

static void close_sublot(void *state)
{
    Sublot *sublot = state;
    solver_close(&sublot->solver);
    arena_release_all(&sublot->arena);
}

const Engine sublot_engine = {open_sublot, run_sublot, close_sublot};
