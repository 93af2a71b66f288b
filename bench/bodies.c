#include "bodies.h"

#include "api/reply/json.h"
#include "puzzles/lot/solve.h"
#include "support/client.h"

#include <stdlib.h>

static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnpqrstuvwyz~";

static Buffer *next_item(Buffer *out)
{
    put_comma(out);
    return out;
}

static char mark_at(const Lot *lot, Cell cell)
{
    for (int car = 0; car < lot->car_count; car++)
        for (int k = 0; k < lot->cars[car].length; k++) {
            const Cell covered = car_cell(lot->cars[car], lot->start.of[car] + k);
            if (covered.row == cell.row && covered.col == cell.col)
                return letters[car];
        }
    return lot_has_wall(lot, cell) ? 'x' : '.';
}

static const char *grid(const Lot *lot, const char *open, const char *between_cells,
                        const char *between_rows, const char *close)
{
    Buffer out = new_buffer();
    for (int row = 0; row < lot->rows; row++)
        for (int col = 0; col < lot->cols; col++) {
            buffer_add(&out, col > 0 ? between_cells : row > 0 ? between_rows : open);
            buffer_add_char(&out, mark_at(lot, (Cell){row, col}));
        }
    buffer_add(&out, close);
    return string_of(&out);
}

const char *as_text(const Lot *lot)
{
    return grid(lot, "", "", "/", "");
}

const char *as_spreadsheet(const Lot *lot)
{
    return grid(lot, "", ";", "\r\n", "\r\n");
}

const char *as_cells(const Lot *lot)
{
    return grid(lot, "{\"board\":[[\"", "\",\"", "\"],[\"", "\"]]}");
}

const char *as_python(const Lot *lot)
{
    return grid(lot, "board = [\n    ('", "', '", "'),\n    ('", "'),\n]\n");
}

const char *as_table(const Lot *lot)
{
    Buffer out = new_buffer();
    buffer_add(&out, "car,orientation,col,row,length\n");
    for (int i = 0; i < lot->car_count; i++) {
        const Car car = lot->cars[i];
        const Cell cell = car_cell(car, lot->start.of[i]);
        buffer_format(&out, "%c,%c,%d,%d,%d\n", letters[i], car.vertical ? 'V' : 'H', cell.col + 1,
                      cell.row + 1, car.length);
    }
    return string_of(&out);
}

const char *as_pairs(const Lot *lot)
{
    const int side = lot->cols + 2;
    Buffer out = new_buffer();
    buffer_format(&out, "{\"n\":%d,\"state\":[", side);
    for (int car = 0; car < lot->car_count; car++) {
        buffer_format(next_item(&out), "[\"%c\",[", letters[car]);
        for (int k = 0; k < lot->cars[car].length; k++) {
            const Cell cell = car_cell(lot->cars[car], lot->start.of[car] + k);
            buffer_format(next_item(&out), "%d", (cell.row + 1) * side + cell.col + 1);
        }
        put_end(&out, "]]");
    }
    put_end(&out, "]}");
    return string_of(&out);
}

const char *as_cars(const Lot *lot)
{
    const Car target = lot->cars[lot->target];
    const bool is_ahead = lot->goal_first > lot->start.of[lot->target];
    const Cell goal =
        car_cell(target, is_ahead ? lot->goal_first + target.length - 1 : lot->goal_last);
    Buffer out = new_buffer();
    buffer_format(&out, "{\"rows\":%d,\"cols\":%d,\"target\":%d,\"goal\":[%d,%d],\"walls\":[",
                  lot->rows, lot->cols, lot->target + 1, goal.row, goal.col);
    for (int i = 0; i < lot->rows * lot->cols; i++)
        if (lot_has_wall(lot, (Cell){i / lot->cols, i % lot->cols}))
            buffer_format(next_item(&out), "[%d,%d]", i / lot->cols, i % lot->cols);
    put_end(&out, "]");
    put_raw(put_key(&out, "cars"), "[");
    for (int i = 0; i < lot->car_count; i++) {
        const Car car = lot->cars[i];
        const Cell cell = car_cell(car, lot->start.of[i]);
        buffer_format(next_item(&out),
                      "{\"id\":%d,\"row\":%d,\"col\":%d,\"length\":%d,\"orientation\":\"%c\"}",
                      i + 1, cell.row, cell.col, car.length, car.vertical ? 'v' : 'h');
    }
    put_end(&out, "]}");
    return string_of(&out);
}

const char *with_solution(const Lot *lot)
{
    Buffer out = new_buffer();
    const Plan plan = lot_solve(lot, &(Effort){.budget = out.arena->budget}, out.arena).plan;
    buffer_format(&out, "{\"board\":\"%s\",\"actions\":\"", as_text(lot));
    for (const Slide *slide = plan.slides; slide < plan.slides + plan.count; slide++)
        buffer_format(&out, "%c%+d ", letters[slide->car], slide->to - slide->from);
    buffer_add(&out, "\"}");
    return string_of(&out);
}

static void put_spots(Buffer *out, const char *key, const int *cars, int count, Fleet fleet)
{
    put_raw(put_key(out, key), "[");
    for (int i = 0; i < count; i++)
        if (fleet == NAMED_CARS && cars[i] != 0)
            buffer_format(next_item(out), "\"car-%d\"", cars[i]);
        else
            buffer_format(next_item(out), "%d", fleet == TEN_KINDS_OF_CAR ? cars[i] % 11 : cars[i]);
    put_end(out, "]");
}

static int *cars_in_order(Buffer *out, int spots)
{
    int *cars = arena_take(out->arena, spots, sizeof *cars);
    for (int i = 0; i < spots; i++)
        cars[i] = (i + 1) % spots;
    return cars;
}

static void swap(int *cars, int one, int other)
{
    const int kept = cars[one];
    cars[one] = cars[other];
    cars[other] = kept;
}

const char *shuffled_garage(Random *random, int spots, Fleet fleet)
{
    Buffer out = new_buffer();
    int *cars = cars_in_order(&out, spots);
    buffer_add(&out, "{");
    put_spots(&out, "final", cars, spots, fleet);
    for (int i = 1; i < spots; i++)
        swap(cars, i, random_between(random, 0, i));
    put_spots(&out, "initial", cars, spots, fleet);
    put_raw(put_key(&out, "states"), "false}");
    return string_of(&out);
}

const char *scrambled_tiles(Random *random, int side, int moves)
{
    const int spots = side * side;
    Buffer out = new_buffer();
    int *cars = cars_in_order(&out, spots);
    buffer_add(&out, "{");
    put_spots(&out, "final", cars, spots, NUMBERED_CARS);
    for (int gap = spots - 1, before = gap; moves > 0;) {
        const int next = random_below(random, spots);
        if (next != before && abs(next / side - gap / side) + abs(next % side - gap % side) == 1) {
            swap(cars, gap, next);
            before = gap;
            gap = next;
            moves--;
        }
    }
    put_spots(&out, "initial", cars, spots, NUMBERED_CARS);
    put_raw(put_key(&out, "lanes"), "[");
    for (int i = 0; i < spots; i++) {
        if (i % side > 0)
            buffer_format(next_item(&out), "[%d,%d]", i - 1, i);
        if (i >= side)
            buffer_format(next_item(&out), "[%d,%d]", i - side, i);
    }
    put_end(&out, "]}");
    return string_of(&out);
}
