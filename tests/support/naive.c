#include "naive.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int owner[LOT_MAX_SIDE][LOT_MAX_SIDE];
} Grid;

enum { FREE = -1, WALL = -2 };

typedef struct {
    Positions *states;
    size_t count, max_states;
    void *seen; /* a tsearch tree over `states` */
} Walk;

static int *owner_at(Grid *grid, Car car, int along)
{
    return car.vertical ? &grid->owner[along][car.line] : &grid->owner[car.line][along];
}

static void draw(Grid *grid, const Lot *lot, const Positions *positions)
{
    for (int row = 0; row < lot->rows; row++)
        for (int col = 0; col < lot->cols; col++)
            grid->owner[row][col] = lot->walls[row] >> col & 1 ? WALL : FREE;
    for (int car = 0; car < lot->car_count; car++)
        for (int k = 0; k < lot->cars[car].length; k++)
            *owner_at(grid, lot->cars[car], positions->of[car] + k) = car;
}

static bool is_clear(Grid *grid, const Lot *lot, int car, int from, int to)
{
    const Car shape = lot->cars[car];
    const int first = from < to ? from : to, end = (from < to ? to : from) + shape.length;
    if (from == to || first < 0 || end > (shape.vertical ? lot->rows : lot->cols))
        return false;
    for (int along = first; along < end; along++)
        if (*owner_at(grid, shape, along) != FREE && *owner_at(grid, shape, along) != car)
            return false;
    return true;
}

static bool is_solved(const Lot *lot, const Positions *positions)
{
    const int position = positions->of[lot->target];
    return position >= lot->goal_first && position <= lot->goal_last;
}

bool naive_is_legal(const Lot *lot, const Positions *positions, Slide slide)
{
    Grid grid;
    draw(&grid, lot, positions);
    return slide.car < lot->car_count && positions->of[slide.car] == slide.from &&
           is_clear(&grid, lot, slide.car, slide.from, slide.to);
}

bool naive_are_neighbours(const Lot *lot, const Positions *one, const Positions *other)
{
    Slide slide = {0};
    int moved = 0;
    for (int car = 0; car < lot->car_count; car++)
        if (one->of[car] != other->of[car]) {
            slide = (Slide){car, one->of[car], other->of[car]};
            moved++;
        }
    return moved == 1 && (lot->metric == METRIC_MOVES || abs(slide.to - slide.from) == 1) &&
           naive_is_legal(lot, one, slide);
}

bool naive_replays(const Lot *lot, Plan plan)
{
    Positions positions = lot->start;
    for (size_t i = 0; i < plan.count; i++) {
        if (!naive_is_legal(lot, &positions, plan.slides[i]))
            return false;
        positions.of[plan.slides[i].car] = plan.slides[i].to;
    }
    return is_solved(lot, &positions);
}

static int compare_states(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(Positions));
}

static void visit(Walk *walk, Positions state)
{
    if (walk->count > walk->max_states)
        return;
    Positions *slot = &walk->states[walk->count];
    *slot = state;
    walk->count += *(Positions **)tsearch(slot, &walk->seen, compare_states) == slot;
}

static void expand(Walk *walk, const Lot *lot, Positions state)
{
    Grid grid;
    draw(&grid, lot, &state);
    const int reach = lot->metric == METRIC_STEPS ? 1 : LOT_MAX_SIDE;
    for (int car = 0; car < lot->car_count; car++)
        for (int way = -1; way <= 1; way += 2)
            for (int distance = 1; distance <= reach; distance++) {
                const int to = state.of[car] + way * distance;
                if (!is_clear(&grid, lot, car, state.of[car], to))
                    break;
                Positions next = state;
                next.of[car] = to;
                visit(walk, next);
            }
}

static void keep(void *state)
{
    (void)state;
}

static int run(Walk *walk, const Lot *lot, bool stop_at_goal)
{
    walk->states = malloc((walk->max_states + 1) * sizeof *walk->states);
    visit(walk, lot->start);
    int depth = -1, result = NAIVE_UNSOLVABLE;
    for (size_t head = 0, layer_end = 0; head < walk->count && result == NAIVE_UNSOLVABLE; head++) {
        if (head == layer_end) {
            layer_end = walk->count;
            depth++;
        }
        if (stop_at_goal && is_solved(lot, &walk->states[head]))
            result = depth;
        else if (walk->count > walk->max_states)
            result = NAIVE_GAVE_UP;
        else
            expand(walk, lot, walk->states[head]);
    }
    tdestroy(walk->seen, keep);
    return result;
}

int naive_optimum(const Lot *lot, size_t max_states)
{
    Walk walk = {.max_states = max_states};
    const int optimum = run(&walk, lot, true);
    free(walk.states);
    return optimum;
}

Positions *naive_reachable(const Lot *lot, size_t max_states, size_t *count)
{
    Walk walk = {.max_states = max_states};
    if (run(&walk, lot, false) == NAIVE_GAVE_UP) {
        free(walk.states);
        return NULL;
    }
    *count = walk.count;
    return walk.states;
}
