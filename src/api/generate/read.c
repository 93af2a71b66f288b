#include "api/board.h"
#include "api/entropy.h"
#include "api/generate/order.h"
#include "api/request/values.h"

#include <sys/param.h>

#define refuse_field(request, field, ...)                                                          \
    refuse(request, PROBLEM_INVALID_FIELD, (Place[]){fields_place(&(request)->fields, field)},     \
           __VA_ARGS__)

static Interval interval_of(const Fields *fields, Field field)
{
    if (!fields_have(fields, field))
        return (Interval){0};
    return (Interval){(int)fields->of[field].range.low, (int)fields->of[field].range.high};
}

static Recipe recipe_of(const Fields *fields)
{
    Recipe recipe = recipe_usual((int)fields_number(fields, FIELD_ROWS, BOARD_DEFAULT_SIDE),
                                 (int)fields_number(fields, FIELD_COLS, BOARD_DEFAULT_SIDE), 0);
    const Direction exit = (Direction)fields_number(fields, FIELD_EXIT, RIGHT);
    recipe.moves = interval_of(fields, FIELD_MOVES);
    recipe.cars = interval_of(fields, FIELD_CAR_COUNT);
    recipe.lengths = (uint64_t)fields_number(fields, FIELD_LENGTHS, (int64_t)recipe.lengths);
    recipe.walls = (int)fields_number(fields, FIELD_WALL_COUNT, 0);
    recipe.metric = (Metric)fields_number(fields, FIELD_METRIC, METRIC_MOVES);
    recipe.target_vertical = direction_is_vertical(exit);
    recipe.leaves_backward = direction_sign(exit) < 0;
    recipe.target_line = (int)fields_number(fields, FIELD_TARGET_LINE,
                                            recipe_usual_line(recipe_upright(&recipe).rows));
    return recipe;
}

static bool check_grid(Request *request, const Recipe *recipe)
{
    const Recipe upright = recipe_upright(recipe);
    const char *line = recipe->target_vertical ? "column" : "row";
    if (MIN(recipe->rows, recipe->cols) < GENERATE_MIN_SIDE) {
        const Field field = recipe->rows < GENERATE_MIN_SIDE ? FIELD_ROWS : FIELD_COLS;
        return refuse_field(request, field, "%s must be at least %d for a puzzle to fit.",
                            field_names(ONLY(field), "").text, GENERATE_MIN_SIDE);
    }
    if (recipe->walls > recipe->rows * recipe->cols / 4)
        return refuse_field(request, FIELD_WALL_COUNT,
                            "`walls` may be at most %d, a quarter of the cells.",
                            recipe->rows * recipe->cols / 4);
    if (recipe->target_line >= upright.rows)
        return refuse_field(request, FIELD_TARGET_LINE, "`target_line` must be a %s from 0 to %d.",
                            line, upright.rows - 1);
    if (recipe_shortest_car(recipe) >= upright.cols)
        return refuse_field(
            request, FIELD_LENGTHS,
            "A target of length %d has no room to move in a %s of %d cells. Allow a "
            "shorter length, or ask for a larger grid.",
            recipe_shortest_car(recipe), line, upright.cols);
    return true;
}

static bool check_wishes(Request *request, const Recipe *recipe)
{
    const int length = recipe_shortest_car(recipe);
    if (recipe->cars.low > recipe_most_cars(recipe))
        return refuse_field(
            request, FIELD_CAR_COUNT,
            "%d cars do not fit: a %dx%d grid%s holds at most %d of length %d and "
            "still leaves the target room to move. Ask for fewer cars, or a larger grid.",
            recipe->cars.low, recipe->rows, recipe->cols,
            recipe->walls > 0 ? " with these walls" : "", recipe_most_cars(recipe), length);
    const int most = recipe_most_moves(recipe);
    if (recipe->moves.low <= most)
        return true;
    const Sentence longest = count_of(most, recipe->metric == METRIC_MOVES ? "move" : "step");
    if (!recipe_can_block(recipe))
        return refuse_field(request, FIELD_MOVES,
                            "No car of length %d can clear the target's line on this grid, so no "
                            "puzzle takes more than %s. Change `target_line` or `lengths`.",
                            length, longest.text);
    return refuse_field(request, FIELD_MOVES,
                        "With %s, no puzzle on this grid takes more than %s. Allow more `cars`.",
                        count_of(recipe->cars.high, "car").text, longest.text);
}

bool read_order(Request *request, Order *order)
{
    const Fields *fields = &request->fields;
    if (!fields_require(request, fields, ONLY(FIELD_MOVES)))
        return false;
    /* A seed that we pick must survive clients whose integers have 32 bits and a sign. */
    order->seed = fields_have(fields, FIELD_SEED) ? (uint64_t)fields->of[FIELD_SEED].number
                                                  : entropy() % INT32_MAX;
    Recipe *recipe = &order->recipe;
    *recipe = recipe_of(fields);
    if (!check_grid(request, recipe) || !check_wishes(request, recipe))
        return false;
    recipe->moves.high = MIN(recipe->moves.high, recipe_most_moves(recipe));
    return true;
}
