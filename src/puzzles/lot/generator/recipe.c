#include "puzzles/lot/generator/recipe.h"

#include <limits.h>
#include <sys/param.h>

Recipe recipe_usual(int rows, int cols, int moves)
{
    return (Recipe){.moves = {moves, moves},
                    .lengths = 1U << 2 | 1U << 3,
                    .rows = rows,
                    .cols = cols,
                    .target_line = recipe_usual_line(rows)};
}

int recipe_usual_line(int line_count)
{
    return line_count > 3 ? (line_count - 1) / 2 : 0;
}

Recipe recipe_upright(const Recipe *recipe)
{
    Recipe upright = *recipe;
    if (recipe->target_vertical) {
        upright.rows = recipe->cols;
        upright.cols = recipe->rows;
    }
    upright.target_vertical = upright.leaves_backward = false;
    return upright;
}

bool recipe_can_block(const Recipe *recipe)
{
    const int last_line = recipe_upright(recipe).rows - 1;
    return MAX(recipe->target_line, last_line - recipe->target_line) >= recipe_shortest_car(recipe);
}

/* The target needs an empty cell to move into. */
int recipe_most_cars(const Recipe *recipe)
{
    return (recipe->rows * recipe->cols - recipe->walls - 1) / recipe_shortest_car(recipe);
}

int recipe_most_moves(const Recipe *recipe)
{
    const Recipe upright = recipe_upright(recipe);
    const int length = recipe_shortest_car(recipe);
    const int run = upright.cols - length;
    const int cars = recipe->cars.high > 0 ? recipe->cars.high : LOT_MAX_CARS;
    if (cars == 1 || !recipe_can_block(recipe))
        return recipe->metric == METRIC_MOVES ? 1 : run;
    if (cars == 2) /* each moves once */
        return recipe->metric == METRIC_MOVES ? 2 : run + upright.rows;
    /* A shortest solution visits no state twice. */
    int64_t states = run + 1;
    for (int car = 1; car < cars && states < INT_MAX; car++)
        states *= MAX(upright.rows, upright.cols) - length + 1;
    return (int)MIN(states - 1, INT_MAX);
}
