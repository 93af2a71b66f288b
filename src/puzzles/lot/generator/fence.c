#include "puzzles/lot/generator/fence.h"

#include "search/bits.h"

#include <sys/param.h>

enum { INSIDE_SIDE = 8, INSIDE_CELLS = INSIDE_SIDE * INSIDE_SIDE };

/* Against the top or the bottom of the grid if it can be, where it needs no fence. */
static int top_row(const Recipe *recipe, int rows_inside)
{
    const int lowest = recipe->rows - rows_inside;
    if (recipe->target_line < rows_inside - 1)
        return 0;
    return recipe->target_line > lowest ? lowest
                                        : MIN(lowest, recipe->target_line - rows_inside / 2);
}

Recipe fence_inside(const Recipe *recipe)
{
    Recipe inside = *recipe;
    inside.cols = MIN(recipe->cols, INSIDE_CELLS / MIN(recipe->rows, INSIDE_SIDE));
    inside.rows = MIN(recipe->rows, INSIDE_CELLS / inside.cols);
    inside.target_line -= top_row(recipe, inside.rows);
    inside.walls = recipe->walls * inside.rows * inside.cols / (recipe->rows * recipe->cols);
    inside.cars = (Interval){0};
    return inside;
}

/* Fills `count` cells of a line with cars, from `position` on. */
static bool fill_line(Lot *lot, uint64_t lengths, Car car, int position, int count, Random *random)
{
    uint64_t fillable = 1; /* bit `n` if some cars add up to `n` cells */
    for (int cells = 0; cells < count; cells++)
        if (fillable >> cells & 1)
            fillable |= lengths << cells;
    if (!(fillable >> count & 1))
        return false;
    while (count > 0) {
        car.length = random_between(random, 1, count);
        if (lengths >> car.length & fillable >> (count - car.length) & 1) {
            sketch_park(lot, (ParkedCar){car, position});
            position += car.length;
            count -= car.length;
        }
    }
    return true;
}

static bool add_walls_outside(Lot *lot, Cell corner, int rows_inside, int count, Random *random)
{
    for (; count > 0; count--) {
        Cells room = empty_cells(lot);
        for (int row = corner.row; row < corner.row + rows_inside; row++)
            room.rows[row] &= low_bits(corner.col);
        if (!sketch_add_wall(lot, &room, random))
            return false;
    }
    return true;
}

bool fence_in(const Lot *inside, const Recipe *recipe, Random *random, Lot *fenced)
{
    const Cell corner = {top_row(recipe, inside->rows), recipe->cols - inside->cols};
    *fenced = (Lot){.rows = recipe->rows,
                    .cols = recipe->cols,
                    .goal_first = inside->goal_first + corner.col,
                    .goal_last = inside->goal_last + corner.col,
                    .metric = inside->metric};
    for (int row = 0; row < inside->rows; row++)
        fenced->walls[corner.row + row] = inside->walls[row] << corner.col;
    for (int i = 0; i < inside->car_count; i++) {
        ParkedCar parked = {inside->cars[i], inside->start.of[i]};
        parked.car.line += parked.car.vertical ? corner.col : corner.row;
        parked.position += parked.car.vertical ? corner.row : corner.col;
        sketch_park(fenced, parked);
    }
    const uint64_t lengths = recipe->lengths;
    const int above = corner.row - 1, below = corner.row + inside->rows, beside = corner.col - 1;
    return (above < 0 ||
            fill_line(fenced, lengths, (Car){.line = above}, 0, recipe->cols, random)) &&
           (below == recipe->rows ||
            fill_line(fenced, lengths, (Car){.line = below}, 0, recipe->cols, random)) &&
           (beside < 0 || fill_line(fenced, lengths, (Car){.vertical = true, .line = beside},
                                    corner.row, inside->rows, random)) &&
           add_walls_outside(fenced, corner, inside->rows,
                             recipe->walls - fence_inside(recipe).walls, random);
}
