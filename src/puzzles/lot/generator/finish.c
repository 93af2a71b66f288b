/* Two facts do most of the work here. Adding a car never makes a lot easier, so one that stands
 * clear of a shortest solution leaves the optimum as it is. Removing one never makes it harder, so
 * a car that is needed stays needed when others go. */
#include "puzzles/lot/generator/finish.h"

#include "puzzles/lot/generator/fingerprint.h"
#include "puzzles/lot/order.h"
#include "puzzles/lot/solve.h"
#include "search/bits.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

enum { WORK_PER_PROOF = 20000000, WORK_PER_FILLER = 300, TRIES_TO_FILL = 4 };

typedef enum { OPTIMUM_SAME, OPTIMUM_LOWER, OPTIMUM_UNKNOWN } Comparison;

/* The lot has a solution in `moves`. It becomes the puzzle if it has no shorter one. */
static Comparison try_lot(Puzzle *puzzle, const Lot *lot, int moves, Effort *effort, Arena *arena)
{
    Effort proof = effort_share(effort, WORK_PER_PROOF);
    const LotAnswer answer = lot_solve(lot, &proof, arena);
    effort_settle(effort, &proof);
    const Bounds bounds = answer.bounds;
    const bool is_same = bounds.outcome == OUTCOME_SOLVED && bounds.cost == moves;
    arena_release(arena, is_same ? puzzle->plan.slides : answer.plan.slides);
    if (!is_same)
        return bounds.has_plan && bounds.cost < moves ? OPTIMUM_LOWER : OPTIMUM_UNKNOWN;
    *puzzle = (Puzzle){*lot, answer.plan, 0};
    return OPTIMUM_SAME;
}

/* A car that the solution moves is needed, so only the others take a search each. */
static bool remove_idle_cars(Puzzle *puzzle, int moves, int keep, Effort *effort, Arena *arena)
{
    for (int car = puzzle->lot.car_count - 1; car > 0 && puzzle->lot.car_count > keep; car--) {
        if (plan_moves(puzzle->plan, car))
            continue;
        Lot fewer = puzzle->lot;
        sketch_remove_car(&fewer, car);
        if (try_lot(puzzle, &fewer, moves, effort, arena) == OPTIMUM_UNKNOWN)
            return false;
    }
    return true;
}

/* How many cells are taken near this one; those off the grid count as half taken. A cell in a bare
 * row or column is less crowded than any other. */
static int crowding(const Lot *lot, const Cells *empty, Cell cell)
{
    enum { REACH = 2, SIDE = 2 * REACH + 1, ALL_HALVES = 2 * SIDE * SIDE };
    const uint64_t near = (low_bits(SIDE) << cell.col >> REACH) & low_bits(lot->cols);
    int halves = SIDE * SIDE;
    for (int row = MAX(0, cell.row - REACH); row <= MIN(lot->rows - 1, cell.row + REACH); row++)
        halves += __builtin_popcountll(near) - 2 * __builtin_popcountll(near & empty->rows[row]);
    uint32_t bare_cols = UINT32_MAX;
    for (int row = 0; row < lot->rows; row++)
        bare_cols &= empty->rows[row];
    const int bare_lines =
        (empty->rows[cell.row] == low_bits(lot->cols)) + (int)(bare_cols >> cell.col & 1);
    return halves - ALL_HALVES * bare_lines;
}

/* Of several cars that fit, parks the one in the barest place, which spreads them evenly. */
static bool add_filler(Lot *lot, const Recipe *recipe, const Cells *swept, Random *random)
{
    enum { CHOICES = 6, TRIES = 60 };
    const Cells empty = empty_cells(lot);
    Cells room = empty;
    for (int row = 0; row < lot->rows; row++)
        room.rows[row] &= ~swept->rows[row];
    CellList places;
    cells_list(&room, &places);
    if (places.count == 0)
        return false;
    ParkedCar best = {0}, parked;
    int least = INT_MAX;
    for (int tries = 0, found = 0; tries < TRIES && found < CHOICES; tries++) {
        const Cell cell = any_cell(&places, random);
        if (!sketch_fit_car(recipe, &room, cell, random, &parked))
            continue;
        found++;
        const int here = crowding(lot, &empty, cell);
        if (here < least) {
            least = here;
            best = parked;
        }
    }
    if (least < INT_MAX)
        sketch_park(lot, best);
    return least < INT_MAX;
}

/* Later tries use only the shortest cars, which leave room for more. */
static void fill_up(Puzzle *puzzle, const Recipe *recipe, int count, Random *random, Effort *effort)
{
    const Cells swept = swept_cells(&puzzle->lot, puzzle->plan);
    Recipe upright = recipe_upright(recipe);
    Lot lot = puzzle->lot;
    for (int tries = 0; tries == 0 || (tries < TRIES_TO_FILL && lot.car_count < recipe->cars.low);
         tries++) {
        lot = puzzle->lot;
        while (lot.car_count < count && effort_spend(effort, WORK_PER_FILLER) &&
               add_filler(&lot, &upright, &swept, random)) {
        }
        upright.lengths &= -upright.lengths;
    }
    puzzle->lot = lot;
}

static void mirror_columns(Puzzle *puzzle)
{
    Lot *lot = &puzzle->lot;
    for (int row = 0; row < lot->rows; row++) {
        uint32_t mirrored = 0;
        FOR_EACH_BIT (col, lot->walls[row])
            mirrored |= 1U << (lot->cols - 1 - col);
        lot->walls[row] = mirrored;
    }
    for (int i = 0; i < lot->car_count; i++) {
        Car *car = &lot->cars[i];
        if (car->vertical)
            car->line = lot->cols - 1 - car->line;
        else
            lot->start.of[i] = lot->cols - car->length - lot->start.of[i];
    }
    for (Slide *slide = puzzle->plan.slides; slide < puzzle->plan.slides + puzzle->plan.count;
         slide++) {
        const Car car = lot->cars[slide->car];
        const int last = lot->cols - car.length;
        if (!car.vertical)
            *slide = (Slide){slide->car, last - slide->from, last - slide->to};
    }
    lot->goal_first = lot->goal_last = 0;
}

static void transpose(Lot *lot)
{
    const Lot before = *lot;
    lot->rows = before.cols;
    lot->cols = before.rows;
    for (int row = 0; row < LOT_MAX_SIDE; row++)
        lot->walls[row] = 0;
    for (int row = 0; row < before.rows; row++)
        FOR_EACH_BIT (col, before.walls[row])
            lot->walls[col] |= 1U << row;
    for (int i = 0; i < lot->car_count; i++)
        lot->cars[i].vertical = !lot->cars[i].vertical;
}

/* In the order in which they were added, their names would tell which cars matter. */
static void number_in_reading_order(Puzzle *puzzle)
{
    const Lot before = puzzle->lot;
    int places[LOT_MAX_CARS] = {-1};
    for (int i = 1; i < before.car_count; i++) {
        const Cell cell = car_cell(before.cars[i], before.start.of[i]);
        places[i] = cell.row * before.cols + cell.col;
    }
    uint8_t numbers[LOT_MAX_CARS] = {0};
    for (int i = 1; i < before.car_count; i++) {
        for (int other = 0; other < before.car_count; other++)
            numbers[i] += places[other] < places[i];
        puzzle->lot.cars[numbers[i]] = before.cars[i];
        puzzle->lot.start.of[numbers[i]] = before.start.of[i];
    }
    for (size_t i = 0; i < puzzle->plan.count; i++)
        puzzle->plan.slides[i].car = numbers[puzzle->plan.slides[i].car];
    order_plan(&puzzle->lot, &puzzle->plan);
}

static bool shape(Puzzle *puzzle, const Lot *upright, int moves, const Recipe *recipe,
                  Random *random, Effort *effort, Arena *arena)
{
    const Interval cars = recipe->cars;
    const int count = random_between(random, cars.low, cars.high);
    if (try_lot(puzzle, upright, moves, effort, arena) != OPTIMUM_SAME ||
        !remove_idle_cars(puzzle, moves, count, effort, arena))
        return false;
    if (count == 0)
        return true;
    fill_up(puzzle, recipe, count, random, effort);
    return cars.low <= puzzle->lot.car_count && puzzle->lot.car_count <= cars.high;
}

bool puzzle_finish(Puzzle *puzzle, const Lot *upright, int moves, const Recipe *recipe,
                   Random *random, Effort *effort, Arena *arena)
{
    puzzle->plan = (Plan){0};
    if (!shape(puzzle, upright, moves, recipe, random, effort, arena) ||
        effort->halt != HALT_NONE) {
        arena_release(arena, puzzle->plan.slides);
        return false;
    }
    if (recipe->leaves_backward)
        mirror_columns(puzzle);
    if (recipe->target_vertical)
        transpose(&puzzle->lot);
    number_in_reading_order(puzzle);
    puzzle->fingerprint = lot_fingerprint(&puzzle->lot);
    const Plan plan = puzzle->plan;
    return (lot_replay(&puzzle->lot, plan.slides, plan.count).is_solved &&
            plan_cost(plan, recipe->metric) == moves) ||
           effort_fault(effort, "a generated puzzle's solution does not replay");
}
