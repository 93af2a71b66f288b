#include "puzzles/lot/generator/climb.h"

#include "puzzles/lot/forward/census.h"
#include "puzzles/lot/solve.h"

#include <sys/param.h>

enum {
    FIRST_EMPTY_CELLS = 11,
    /* Lots with more states than this are loose, slow to judge, and seldom harder. */
    STATES_PER_MOVE = 80,
    FEWEST_STATES = 1200,
    /* Most edits that free cells make such a lot, so only some of them are tried. */
    PERCENT_LOOSENED = 50,
    PERCENT_LOOSENED_IF_LARGE = 15,
    MOST_CELLS_IF_SMALL = 49,
    EDITS_PER_WALL_MOVE = 5,
    WORK_PER_EDIT = 200,
    WORK_PER_TRIAL = 1000000,
};

/* The least height that an edit must keep. Each further move is spared with the given chance. */
static int threshold(Climb *climb, int percent)
{
    int height = climb->now.height;
    while (height > 0 && random_below(&climb->random, 100) < percent)
        height--;
    return height;
}

static bool add_car(Climb *climb, Lot *lot, const Cells *wanted)
{
    return lot->car_count != climb->recipe.cars.high &&
           sketch_add_car(lot, &climb->recipe, wanted, &climb->random);
}

/* Starts solved, since on some shapes of grid almost no crowded lot is solvable. */
static Lot crowded_lot(Climb *climb)
{
    Lot lot = sketch_begin(&climb->recipe, &climb->random);
    lot.start.of[0] = lot.goal_first;
    for (Cells empty = empty_cells(&lot);
         cells_count(&empty) > FIRST_EMPTY_CELLS && add_car(climb, &lot, NULL);)
        empty = empty_cells(&lot);
    return lot;
}

static Lot edited_lot(Climb *climb)
{
    static const struct {
        int removed, added;
    } edits[] = {{0, 1}, {0, 1}, {1, 0}, {1, 1}, {1, 1}, {1, 1},
                 {1, 1}, {1, 2}, {2, 1}, {2, 1}, {2, 2}};
    Random *random = &climb->random;
    Lot lot = climb->now.lot;
    lot.start = climb->now.starts[random_below(random, CLIMB_STARTS)];
    const int edit = random_below(random, sizeof edits / sizeof *edits);
    for (int i = 0; i < edits[edit].removed; i++)
        sketch_remove_any_car(&lot, random);
    if (climb->recipe.walls > 0 && random_below(random, EDITS_PER_WALL_MOVE) == 0)
        sketch_move_wall(&lot, random);
    for (int i = 0; i < edits[edit].added; i++)
        add_car(climb, &lot, NULL);
    return lot;
}

static Positions any_state_at(const Census *census, int distance, Random *random)
{
    return census_state_at(census, distance,
                           random_below(random, (int)census_count_at(census, distance)));
}

static void keep_census(Climb *climb, const Lot *lot, const Census *census, int wanted)
{
    enum { LOOKS = 6 };
    Random *random = &climb->random;
    const int farthest = (int)census_layers(census) - 1;
    climb->now.lot = *lot;
    climb->now.moves = climb->now.height = MIN(farthest, wanted);
    /* A level looks best with its target far from the exit. */
    for (int look = 0; look < LOOKS; look++) {
        const Positions start = any_state_at(census, climb->now.moves, random);
        if (look == 0 || start.of[0] < climb->now.lot.start.of[0])
            climb->now.lot.start = start;
    }
    /* A car that fits in no hardest state may fit in another, so half are from anywhere. */
    for (int i = 0; i < CLIMB_STARTS; i++)
        climb->now.starts[i] =
            any_state_at(census, i % 2 ? farthest : random_between(random, 0, farthest), random);
}

/* Many an edit puts back the car that it took out. */
static uint64_t hash_of_cars(const Lot *lot)
{
    uint64_t sum = 0;
    for (int i = 0; i < lot->car_count; i++) {
        const Car car = lot->cars[i];
        sum += random_next(&(Random){car.vertical << 16 | car.line << 8 | car.length});
    }
    return sum;
}

static bool is_worth_judging(Climb *climb, const Lot *lot)
{
    const Lot *before = &climb->now.lot;
    if (lot->car_count < MIN(before->car_count, climb->recipe.cars.low) ||
        (climb->recipe.walls == 0 && hash_of_cars(lot) == hash_of_cars(before)))
        return false;
    const bool is_small = lot->rows * lot->cols <= MOST_CELLS_IF_SMALL;
    const Cells empty = empty_cells(lot), empty_before = empty_cells(before);
    return climb->now.height == 0 || cells_count(&empty) <= cells_count(&empty_before) ||
           random_below(&climb->random, 100) <
               (is_small ? PERCENT_LOOSENED : PERCENT_LOOSENED_IF_LARGE);
}

/* Some sets of cars lead much higher than others. So the climb strays freely but keeps returning to
 * its best point, and starts afresh when that stops rising. Higher points get more patience. */
static void return_or_restart(Climb *climb, bool has_arrived, uint64_t work)
{
    enum { LEAST_SCALE = 5, WORK_TO_STRAY = 50, WORK_TO_GIVE_UP = 250 };
    const int height = climb->now.height;
    climb->since_best = height > climb->best.height ? 0 : climb->since_best + work;
    climb->since_record = height > climb->record || has_arrived ? 0 : climb->since_record + work;
    climb->record = MAX(climb->record, height);
    if (height >= climb->best.height)
        climb->best = climb->now;

    const uint64_t scale = (uint64_t)climb->record + LEAST_SCALE;
    if (climb->since_record > WORK_TO_GIVE_UP * scale * scale * scale) {
        *climb = (Climb){climb->recipe, climb->random, .record = 0};
    } else if (climb->since_best > WORK_TO_STRAY * scale * scale) {
        climb->since_best = 0;
        if (10 * height < 9 * climb->best.height) {
            climb->now = climb->best;
            climb->best.height--; /* or it could never be left */
        }
    }
}

bool climb_by_census(Climb *climb, int wanted, Effort *effort)
{
    /* The deeper the puzzle, the more moves an edit may lose: a ninth of those wanted, on average.
     */
    enum { WANTED_PER_MOVE_SPARED = 9, MOST_PERCENT_SPARED = 89 };
    const int percent = MIN(100 * wanted / (wanted + WANTED_PER_MOVE_SPARED), MOST_PERCENT_SPARED);
    const uint64_t work_before = effort->work;
    const int height = climb->now.height;
    const Lot lot = climb->now.lot.car_count > 0 ? edited_lot(climb) : crowded_lot(climb);
    bool is_kept = false;
    if (effort_spend(effort, WORK_PER_EDIT) && is_worth_judging(climb, &lot)) {
        const int least = threshold(climb, percent);
        Census census;
        is_kept = census_open(&census, &lot, effort) &&
                  census_take(&census, FEWEST_STATES + (size_t)height * STATES_PER_MOVE) &&
                  (int)census_layers(&census) > least;
        if (is_kept)
            keep_census(climb, &lot, &census, wanted);
        census_close(&census);
    }
    return_or_restart(climb, is_kept && climb->now.moves == wanted, effort->work - work_before);
    return is_kept;
}

static Lot obstructed_lot(Climb *climb)
{
    enum { MOST_ADDED = 2 };
    Random *random = &climb->random;
    Lot lot = climb->now.lot;
    if (lot.car_count == climb->recipe.cars.high || random_below(random, 2))
        sketch_remove_any_car(&lot, random);
    for (int left = random_between(random, 1, MOST_ADDED); left > 0; left--)
        add_car(climb, &lot, &climb->now.in_the_way);
    return lot;
}

/* Any tail of a shortest solution is a shortest solution, so an excess is played off. */
static void keep_plan(Climb *climb, const Lot *lot, Plan plan, int wanted)
{
    const int cost = plan_cost(plan, lot->metric);
    climb->now.lot = *lot;
    climb->now.moves = climb->now.height = MIN(cost, wanted);
    climb->now.in_the_way = swept_cells(lot, plan);
    const Slide *slide = plan.slides;
    for (int excess = cost - wanted; excess > 0; slide++) {
        const bool by_steps = lot->metric == METRIC_STEPS;
        const int steps = by_steps ? MIN(excess, slide_distance(*slide)) : slide_distance(*slide);
        climb->now.lot.start.of[slide->car] =
            slide->from + (slide->to > slide->from ? steps : -steps);
        excess -= by_steps ? steps : 1;
    }
}

bool climb_by_obstruction(Climb *climb, int wanted, Effort *effort)
{
    enum { PERCENT_SPARED = 10 };
    const Lot lot = climb->now.lot.car_count > 0 ? obstructed_lot(climb)
                                                 : sketch_begin(&climb->recipe, &climb->random);
    Arena arena = {.budget = effort->budget};
    effort_spend(effort, WORK_PER_EDIT);
    /* An edit that is slow to judge is dropped, by a count of work so that seeds repeat. */
    Effort trial = effort_share(effort, WORK_PER_TRIAL);
    const LotAnswer answer = lot_solve(&lot, &trial, &arena);
    effort_settle(effort, &trial);
    const bool is_kept = answer.bounds.outcome == OUTCOME_SOLVED &&
                         answer.bounds.cost >= threshold(climb, PERCENT_SPARED);
    if (is_kept)
        keep_plan(climb, &lot, answer.plan, wanted);
    arena_release_all(&arena);
    return is_kept;
}
