#include "lots.h"

#include "naive.h"

#include <limits.h>
#include <string.h>

Lot lot_from_text(const char *text)
{
    char cells[LOT_MAX_SIDE * LOT_MAX_SIDE + 1] = {0};
    int size = 0;
    for (const char *at = text; *at && size < LOT_MAX_SIDE * LOT_MAX_SIDE; at++)
        if (*at != '/')
            cells[size++] = *at;
    Lot lot = {.cols = strchr(text, '/') ? (int)strcspn(text, "/") : 1};
    while (!strchr(text, '/') && lot.cols * lot.cols < size)
        lot.cols++;
    lot.rows = size / lot.cols;
    for (int i = 0; i < size; i++)
        lot.walls[i / lot.cols] |= (uint32_t)(cells[i] == 'x') << i % lot.cols;
    for (int letter = 1; letter <= UCHAR_MAX && lot.car_count < LOT_MAX_CARS; letter++) {
        if (strchr(".ox", letter) || !strchr(cells, letter))
            continue;
        const int first = (int)(strchr(cells, letter) - cells);
        const int span = (int)(strrchr(cells, letter) - cells) - first;
        const int row = first / lot.cols, col = first % lot.cols;
        const bool vertical = span >= lot.cols;
        if (letter == 'A')
            lot.target = lot.car_count;
        lot.start.of[lot.car_count] = vertical ? row : col;
        lot.cars[lot.car_count++] =
            vertical ? (Car){true, col, span / lot.cols + 1} : (Car){false, row, span + 1};
    }
    lot.goal_first = lot.goal_last = lot.cols - lot.cars[lot.target].length;
    return lot;
}

static bool try_car(Lot *lot, uint32_t taken[LOT_MAX_SIDE], Car car, int position)
{
    for (int k = 0; k < car.length; k++) {
        const Cell cell = car_cell(car, position + k);
        if (taken[cell.row] >> cell.col & 1)
            return false;
    }
    for (int k = 0; k < car.length; k++) {
        const Cell cell = car_cell(car, position + k);
        taken[cell.row] |= 1U << cell.col;
    }
    lot->start.of[lot->car_count] = position;
    lot->cars[lot->car_count++] = car;
    return true;
}

static Car random_car(Random *random, const Lot *lot)
{
    static const uint8_t lengths[] = {1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4};
    Car car = {.vertical = random_below(random, 2)};
    car.line = random_below(random, car.vertical ? lot->cols : lot->rows);
    do
        car.length = lengths[random_below(random, sizeof lengths)];
    while (car.length >= lot_line_length(lot, car));
    return car;
}

/* Puts the target in the half of its line that is far from a random goal. */
static void add_target(Random *random, Lot *lot, uint32_t taken[LOT_MAX_SIDE])
{
    const Car car = random_car(random, lot);
    const int last = lot_line_length(lot, car) - car.length;
    const bool forwards = random_below(random, 2);
    const int behind = random_below(random, last / 2 + 1);
    try_car(lot, taken, car, forwards ? behind : last - behind);
    const int short_of_edge = random_below(random, 4) ? 0 : random_below(random, 3);
    const int cell = forwards ? last + car.length - 1 - short_of_edge : short_of_edge;
    lot->goal_first = cell < car.length ? 0 : cell - car.length + 1;
    lot->goal_last = cell < last ? cell : last;
}

static void move_target_to(Lot *lot, int index)
{
    const Car car = lot->cars[0];
    const uint8_t position = lot->start.of[0];
    lot->cars[0] = lot->cars[index];
    lot->start.of[0] = lot->start.of[index];
    lot->cars[index] = car;
    lot->start.of[index] = position;
    lot->target = index;
}

Lot random_lot(Random *random, int rows, int cols, int percent_full)
{
    Lot lot = {.rows = rows, .cols = cols};
    lot.metric = random_below(random, 2) ? METRIC_STEPS : METRIC_MOVES;
    uint32_t taken[LOT_MAX_SIDE] = {0};
    add_target(random, &lot, taken);
    for (int walls = random_between(random, -2, 2); walls > 0; walls--) {
        const int row = random_below(random, rows);
        lot.walls[row] |= 1U << random_below(random, cols) & ~taken[row];
        taken[row] |= lot.walls[row];
    }
    const Car target = lot.cars[0];
    int cells_left = rows * cols * percent_full / 100 - target.length;
    for (int tries = 20 * rows * cols; tries > 0 && cells_left > 0; tries--) {
        const Car car = random_car(random, &lot);
        const int position = random_between(random, 0, lot_line_length(&lot, car) - car.length);
        /* Most cars in the target's line would make the lot plainly stuck. */
        const bool in_line = car.vertical == target.vertical && car.line == target.line;
        if (lot.car_count < LOT_MAX_CARS && (!in_line || !random_below(random, 20)) &&
            try_car(&lot, taken, car, position))
            cells_left -= car.length;
    }
    move_target_to(&lot, random_below(random, lot.car_count));
    return lot;
}

Lot known_lot(Random *random, int *optimum)
{
    for (;;) {
        const int longest = random_below(random, 8) ? 7 : 12;
        const int rows = random_between(random, 3, longest);
        const int cols = random_between(random, 3, longest);
        const int percent_full = rows * cols > 49 ? 90 : random_between(random, 40, 80);
        const Lot lot = random_lot(random, rows, cols, percent_full);
        *optimum = naive_optimum(&lot, 2000);
        if (*optimum != NAIVE_GAVE_UP && *optimum != 0)
            return lot;
    }
}
