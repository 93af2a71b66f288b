#include "api/styles.h"

#include "support/naive.h"

#include <stdio.h>

typedef struct {
    char text[16];
} Name;

/* They ascend with the index in every style, so that all styles order their moves alike. */
static Name name_of(Style style, int car)
{
    Name name;
    const char *tail = style == COMMAS ? " \"é\"" : style == SPACES || style == TABS ? "\\" : "";
    snprintf(name.text, sizeof name.text, "%c%s", 'A' + car, car % 2 ? tail : "");
    return name;
}

json_t *id_for(Style style, int car)
{
    return style == CELLS ? json_integer(3 * car - 10) : json_string(name_of(style, car).text);
}

static int car_at(const Lot *lot, const Positions *positions, Cell cell)
{
    for (int car = 0; car < lot->car_count; car++)
        for (int i = 0; i < lot->cars[car].length; i++) {
            const Cell own = car_cell(lot->cars[car], positions->of[car] + i);
            if (own.row == cell.row && own.col == cell.col)
                return car;
        }
    return -1;
}

static json_t *write_row(const Lot *lot, const Positions *positions, Style style, int row)
{
    static const char *const separators[STYLE_COUNT] = {
        [SPACES] = " ", [COMMAS] = ",", [TABS] = "\t"};
    const char *empty = style == COMMAS || style == TABS ? "" : ".";
    json_t *written = style == CELLS ? json_array() : keep(json_string(""));
    for (int col = 0; col < lot->cols; col++) {
        const int car = car_at(lot, positions, (Cell){row, col});
        const bool is_wall = lot_has_wall(lot, (Cell){row, col});
        if (style == CELLS) {
            json_array_append_new(written, car >= 0  ? id_for(style, car)
                                           : is_wall ? json_string("#")
                                                     : json_integer(0));
            continue;
        }
        written = keep(json_sprintf("%s%s%s", json_string_value(written),
                                    col > 0 && separators[style] ? separators[style] : "",
                                    car >= 0  ? name_of(style, car).text
                                    : is_wall ? "#"
                                              : empty));
    }
    return style == CELLS ? keep(written) : written;
}

static json_t *write_grid(const Lot *lot, const Positions *positions, Style style)
{
    json_t *grid = keep(style >= ROWS ? json_array() : json_string(""));
    const char *between = style == SLASHES ? "/" : "\n";
    for (int row = 0; row < lot->rows; row++) {
        json_t *written = write_row(lot, positions, style, row);
        if (style >= ROWS)
            json_array_append(grid, written);
        else
            grid = keep(json_sprintf("%s%s%s", json_string_value(grid), row > 0 ? between : "",
                                     json_string_value(written)));
    }
    return grid;
}

/* Backwards, since the order of a list must not matter. */
static json_t *write_list(const Lot *lot, const Positions *positions, Style style)
{
    json_t *list = keep(json_array());
    for (int car = lot->car_count - 1; car >= 0; car--) {
        const Car shape = lot->cars[car];
        const Cell first = car_cell(shape, positions->of[car]);
        json_t *cells = keep(json_array());
        for (int i = 0; i < shape.length; i++) {
            const Cell cell = car_cell(shape, positions->of[car] + i);
            json_array_append_new(cells, json_integer(cell.row * lot->cols + cell.col));
        }
        json_array_append_new(list, style == PAIRS
                                        ? json_pack("[o,O]", id_for(style, car), cells)
                                        : json_pack("{s:o, s:i, s:i, s:i, s:s}", "id",
                                                    id_for(style, car), "row", first.row, "col",
                                                    first.col, "length", shape.length,
                                                    "orientation", shape.vertical ? "v" : "H"));
    }
    return list;
}

static json_t *write_walls(const Lot *lot, Style style)
{
    json_t *walls = keep(json_array());
    for (int row = 0; row < lot->rows; row++)
        for (int col = 0; col < lot->cols; col++)
            if (lot_has_wall(lot, (Cell){row, col}))
                json_array_append_new(walls, style == PAIRS ? json_integer(row * lot->cols + col)
                                                            : json_pack("[i,i]", row, col));
    return walls;
}

json_t *write_state(const Puzzle *puzzle, const Positions *positions, Style style)
{
    const Lot *lot = &puzzle->lot;
    if (style < CARS)
        return write_grid(lot, positions, style);
    json_t *list = write_list(lot, positions, style);
    if (style == PAIRS) {
        const int goal = puzzle->goal.row * lot->cols + puzzle->goal.col;
        json_array_insert_new(list, 0, json_pack("[s,[i]]", "@", goal));
        json_array_append_new(list, json_pack("[s,O]", "|", write_walls(lot, style)));
    }
    return list;
}

const char *field_of(Style style)
{
    return style < CARS ? "board" : style == CARS ? "cars" : "state";
}

json_t *write_request(const Puzzle *puzzle, Style style)
{
    const Lot *lot = &puzzle->lot;
    json_t *request = json_pack(
        "{s:O, s:o, s:[i,i], s:s}", field_of(style), write_state(puzzle, &lot->start, style),
        "target", id_for(style, lot->target), "goal", puzzle->goal.row, puzzle->goal.col, "metric",
        lot->metric == METRIC_MOVES ? "moves" : "steps");
    if (style == CARS)
        json_object_update_new(request, json_pack("{s:i, s:i, s:O}", "rows", lot->rows, "cols",
                                                  lot->cols, "walls", write_walls(lot, style)));
    if (style == PAIRS)
        json_object_set_new(request, "n", json_integer(lot->cols));
    return keep(request);
}

static Puzzle random_puzzle(Random *random)
{
    const int inner = random_between(random, 4, 6);
    const Lot inside = random_lot(random, inner, inner, 65);
    Puzzle puzzle = {.lot = {.rows = inner + 2, .cols = inner + 2, .metric = inside.metric}};
    Lot *lot = &puzzle.lot;
    for (int row = 0; row < lot->rows; row++)
        lot->walls[row] = row == 0 || row > inner ? (4U << inner) - 1
                                                  : 1 | inside.walls[row - 1] << 1 | 2U << inner;
    for (int car = 0; car < inside.car_count; car++)
        if (inside.cars[car].length > 1) {
            lot->cars[lot->car_count] = inside.cars[car];
            lot->cars[lot->car_count].line++;
            lot->start.of[lot->car_count++] = inside.start.of[car] + 1;
        }
    if (lot->car_count == 0)
        return random_puzzle(random);

    lot->target = random_below(random, lot->car_count);
    const Car target = lot->cars[lot->target];
    const bool leaves_first = random_below(random, 2);
    puzzle.goal = car_cell(target, leaves_first ? 0 : inner + 1);
    lot->walls[puzzle.goal.row] &= ~(1U << puzzle.goal.col);
    lot->goal_first = lot->goal_last = leaves_first ? 0 : inner + 2 - target.length;
    return puzzle;
}

Puzzle puzzle_of_at_least(Random *random, int optimum)
{
    for (;;) {
        Puzzle puzzle = random_puzzle(random);
        puzzle.optimum = naive_optimum(&puzzle.lot, 2000);
        if (puzzle.optimum >= optimum)
            return puzzle;
    }
}
