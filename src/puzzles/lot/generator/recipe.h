/* What a generated puzzle should be like. */
#pragma once

#include "puzzles/lot/lot.h"

/* The least side on which a target can be blocked. */
enum { GENERATE_MIN_SIDE = 3 };

typedef struct {
    int low, high; /* both included */
} Interval;

typedef struct {
    Interval moves;   /* the optimum, in the metric; at least 1 */
    Interval cars;    /* with the target; all zero for just the cars that the puzzle needs */
    uint64_t lengths; /* bit `n` allows cars of length `n`; the target has the shortest */
    int rows, cols;
    int walls;            /* at most a quarter of the cells */
    bool target_vertical; /* it leaves at the top or the bottom */
    bool leaves_backward; /* on the left or at the top */
    int target_line;
    Metric metric;
} Recipe;

/* Cars and trucks, no walls, and the target leaving on the right of the middle row. */
Recipe recipe_usual(int rows, int cols, int moves);

/* The middle one of so many lines, unless no car could ever clear it. */
int recipe_usual_line(int line_count);

/* The same for a grid that is turned so that the target leaves on the right. */
Recipe recipe_upright(const Recipe *recipe);

static inline int recipe_shortest_car(const Recipe *recipe)
{
    return __builtin_ctzll(recipe->lengths);
}

/* Whether a car could stand in the target's way and then let it by. */
bool recipe_can_block(const Recipe *recipe);

/* Upper bounds, by which wishes that cannot come true are refused without a search. */
int recipe_most_cars(const Recipe *recipe);
int recipe_most_moves(const Recipe *recipe);
