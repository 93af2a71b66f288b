#include "puzzles/lot/generator/sketch.h"

#include "search/bits.h"

enum { TRIES_TO_FIT = 24, PERCENT_SHORTEST = 50, EDITS_PER_WALL_MOVE = 5 };

static bool cells_have(const Cells *cells, Cell cell)
{
    return cells->rows[cell.row] >> cell.col & 1;
}

void cells_add_run(Cells *cells, Car car, int first, int count)
{
    for (int along = first; along < first + count; along++) {
        const Cell cell = car_cell(car, along);
        cells->rows[cell.row] |= 1U << cell.col;
    }
}

void cells_list(const Cells *cells, CellList *list)
{
    list->count = 0;
    for (int row = 0; row < LOT_MAX_SIDE; row++)
        FOR_EACH_BIT (col, cells->rows[row])
            list->of[list->count++] = (Cell){row, (int)col};
}

Cells empty_cells(const Lot *lot)
{
    Cells cells = {0};
    for (int i = 0; i < lot->car_count; i++)
        cells_add_run(&cells, lot->cars[i], lot->start.of[i], lot->cars[i].length);
    for (int row = 0; row < lot->rows; row++)
        cells.rows[row] = low_bits(lot->cols) & ~(cells.rows[row] | lot->walls[row]);
    return cells;
}

Cells swept_cells(const Lot *lot, Plan plan)
{
    Cells cells = {0};
    for (size_t i = 0; i < plan.count; i++) {
        const Slide slide = plan.slides[i];
        const Car car = lot->cars[slide.car];
        cells_add_run(&cells, car, slide.to > slide.from ? slide.from + car.length : slide.to,
                      slide_distance(slide));
    }
    return cells;
}

bool sketch_add_wall(Lot *lot, const Cells *room, Random *random)
{
    CellList places;
    cells_list(room, &places);
    if (places.count == 0)
        return false;
    const Cell cell = any_cell(&places, random);
    lot->walls[cell.row] |= 1U << cell.col;
    return true;
}

/* There is always room: walls fill at most a quarter of the grid, or one has just been lifted. */
static void add_wall_off_target_line(Lot *lot, Random *random)
{
    Cells room = empty_cells(lot);
    room.rows[lot->cars[0].line] = 0;
    sketch_add_wall(lot, &room, random);
}

Lot sketch_begin(const Recipe *recipe, Random *random)
{
    const int length = recipe_shortest_car(recipe);
    Lot lot = {.rows = recipe->rows,
               .cols = recipe->cols,
               .car_count = 1,
               .cars = {{.line = recipe->target_line, .length = length}},
               .goal_first = recipe->cols - length,
               .goal_last = recipe->cols - length,
               .metric = recipe->metric};
    for (int i = 0; i < recipe->walls; i++)
        add_wall_off_target_line(&lot, random);
    return lot;
}

/* With lengths 2 and 3, a quarter are trucks, as in the boxed game. */
static int random_length(const Recipe *recipe, Random *random)
{
    if (random_below(random, 100) < PERCENT_SHORTEST)
        return recipe_shortest_car(recipe);
    int lengths[LOT_MAX_SIDE] = {0}, count = 0;
    FOR_EACH_BIT (length, recipe->lengths)
        lengths[count++] = (int)length;
    return lengths[random_below(random, count)];
}

bool sketch_fit_car(const Recipe *recipe, const Cells *room, Cell cell, Random *random,
                    ParkedCar *found)
{
    Car car = {.vertical = cell.row == recipe->target_line || random_below(random, 2)};
    car.line = car.vertical ? cell.col : cell.row;
    car.length = random_length(recipe, random);
    const int position = (car.vertical ? cell.row : cell.col) - random_below(random, car.length);
    if (position < 0 || position + car.length > (car.vertical ? recipe->rows : recipe->cols))
        return false;
    for (int k = 0; k < car.length; k++)
        if (!cells_have(room, car_cell(car, position + k)))
            return false;
    *found = (ParkedCar){car, position};
    return true;
}

void sketch_park(Lot *lot, ParkedCar parked)
{
    lot->start.of[lot->car_count] = parked.position;
    lot->cars[lot->car_count++] = parked.car;
}

bool sketch_add_car(Lot *lot, const Recipe *recipe, const Cells *wanted, Random *random)
{
    if (lot->car_count == LOT_MAX_CARS || lot->car_count == recipe->cars.high)
        return false;
    const Cells room = empty_cells(lot);
    Cells both = room;
    for (int row = 0; wanted && row < lot->rows; row++)
        both.rows[row] &= wanted->rows[row];
    CellList places;
    cells_list(&both, &places);
    ParkedCar parked;
    for (int tries = 0; tries < TRIES_TO_FIT && places.count > 0; tries++)
        if (sketch_fit_car(recipe, &room, any_cell(&places, random), random, &parked)) {
            sketch_park(lot, parked);
            return true;
        }
    return false;
}

void sketch_remove_car(Lot *lot, int car)
{
    lot->car_count--;
    lot->cars[car] = lot->cars[lot->car_count];
    lot->start.of[car] = lot->start.of[lot->car_count];
}

void sketch_perhaps_move_wall(Lot *lot, const Recipe *recipe, Random *random)
{
    if (recipe->walls == 0 || random_below(random, EDITS_PER_WALL_MOVE) > 0)
        return;
    Cells walls = {0};
    for (int row = 0; row < lot->rows; row++)
        walls.rows[row] = lot->walls[row];
    CellList places;
    cells_list(&walls, &places);
    const Cell cell = any_cell(&places, random);
    lot->walls[cell.row] ^= 1U << cell.col;
    add_wall_off_target_line(lot, random);
}
