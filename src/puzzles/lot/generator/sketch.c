#include "puzzles/lot/generator/sketch.h"

enum { TRIES_TO_FIT = 100, TRIES_ON_A_CELL = 8, CARS_PER_TRUCK = 4 };

typedef struct {
    uint32_t rows[LOT_MAX_SIDE];
} Taken;

static Taken taken_cells(const Lot *lot)
{
    Taken taken = {0};
    for (int row = 0; row < lot->rows; row++)
        taken.rows[row] = lot->walls[row];
    for (int i = 0; i < lot->car_count; i++)
        for (int k = 0; k < lot->cars[i].length; k++) {
            const Cell cell = car_cell(lot->cars[i], lot->start.of[i] + k);
            taken.rows[cell.row] |= 1U << cell.col;
        }
    return taken;
}

static bool is_taken(const Taken *taken, Cell cell)
{
    return taken->rows[cell.row] >> cell.col & 1;
}

static Cell random_cell(const Lot *lot, Random *random)
{
    const int row = random_below(random, lot->rows);
    return (Cell){row, random_below(random, lot->cols)};
}

/* There is always room: walls fill at most a quarter of the grid, or one has just been lifted. */
static void add_wall(Lot *lot, Random *random)
{
    const Taken taken = taken_cells(lot);
    Cell cell;
    do
        cell = random_cell(lot, random);
    while (cell.row == lot->cars[0].line || is_taken(&taken, cell));
    lot->walls[cell.row] |= 1U << cell.col;
}

Lot sketch_begin(const Recipe *recipe, Random *random)
{
    /* Of three rows, no car could ever leave the middle one. */
    const int row = recipe->rows > 3 ? (recipe->rows - 1) / 2 : 0;
    Lot lot = {.rows = recipe->rows,
               .cols = recipe->cols,
               .car_count = 1,
               .cars = {{.line = row, .length = 2}},
               .goal_first = recipe->cols - 2,
               .goal_last = recipe->cols - 2};
    for (int i = 0; i < recipe->walls; i++)
        add_wall(&lot, random);
    return lot;
}

int sketch_empty_cells(const Lot *lot)
{
    const Taken taken = taken_cells(lot);
    int count = lot->rows * lot->cols;
    for (int row = 0; row < lot->rows; row++)
        count -= __builtin_popcount(taken.rows[row]);
    return count;
}

static bool try_car_on(Lot *lot, const Taken *taken, Cell cell, Random *random)
{
    Car car = {.vertical = random_below(random, 2)};
    car.line = car.vertical ? cell.col : cell.row;
    car.length = random_below(random, CARS_PER_TRUCK) ? 2 : 3;
    const int position = (car.vertical ? cell.row : cell.col) - random_below(random, car.length);
    if (lot->car_count == GENERATE_MAX_CARS || (!car.vertical && car.line == lot->cars[0].line) ||
        position < 0 || position + car.length > lot_line_length(lot, car))
        return false;
    for (int k = 0; k < car.length; k++)
        if (is_taken(taken, car_cell(car, position + k)))
            return false;
    lot->start.of[lot->car_count] = position;
    lot->cars[lot->car_count++] = car;
    return true;
}

bool sketch_add_car(Lot *lot, Random *random)
{
    const Taken taken = taken_cells(lot);
    for (int tries = 0; tries < TRIES_TO_FIT; tries++)
        if (try_car_on(lot, &taken, random_cell(lot, random), random))
            return true;
    return false;
}

bool sketch_add_car_on(Lot *lot, Cell cell, Random *random)
{
    const Taken taken = taken_cells(lot);
    for (int tries = 0; tries < TRIES_ON_A_CELL; tries++)
        if (try_car_on(lot, &taken, cell, random))
            return true;
    return false;
}

void sketch_remove_car(Lot *lot, int car)
{
    lot->car_count--;
    lot->cars[car] = lot->cars[lot->car_count];
    lot->start.of[car] = lot->start.of[lot->car_count];
}

void sketch_remove_any_car(Lot *lot, Random *random)
{
    if (lot->car_count > 1)
        sketch_remove_car(lot, random_between(random, 1, lot->car_count - 1));
}

void sketch_move_wall(Lot *lot, Random *random)
{
    Cell cell;
    do
        cell = random_cell(lot, random);
    while (!lot_has_wall(lot, cell));
    lot->walls[cell.row] ^= 1U << cell.col;
    add_wall(lot, random);
}
