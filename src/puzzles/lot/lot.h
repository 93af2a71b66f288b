/* The sliding-car lot and its rules. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LOT_MAX_SIDE = 32, LOT_MAX_CARS = 128 };

typedef enum { METRIC_MOVES, METRIC_STEPS } Metric;

typedef struct {
    int row, col;
} Cell;

typedef struct {
    bool vertical;
    uint8_t line; /* the row of a horizontal car, the column of a vertical one */
    uint8_t length;
} Car;

/* Where each car's top or left end is, counted along its line. */
typedef struct {
    uint8_t of[LOT_MAX_CARS];
} Positions;

/* The solvers take a valid lot: every car is on the grid, clear of walls and of other cars, and
 * the goal positions are on the grid. Independent moves come in the order of `cars`. */
typedef struct {
    int rows, cols;
    uint32_t walls[LOT_MAX_SIDE]; /* bit `col` of `walls[row]` */
    int car_count;
    Car cars[LOT_MAX_CARS];
    Positions start;
    int target;
    int goal_first, goal_last; /* solved when the target's position is in this range */
    Metric metric;
} Lot;

typedef struct {
    uint8_t car, from, to;
} Slide;

typedef struct {
    Slide *slides;
    size_t count;
} Plan;

typedef enum { OBSTACLE_NONE, OBSTACLE_EDGE, OBSTACLE_WALL, OBSTACLE_CAR } ObstacleKind;

typedef struct {
    ObstacleKind kind;
    Cell cell; /* of the wall or the car */
    int car;
} Obstacle;

/* The cell `along` the car's line. */
static inline Cell car_cell(Car car, int along)
{
    return car.vertical ? (Cell){along, car.line} : (Cell){car.line, along};
}

static inline int lot_line_length(const Lot *lot, Car car)
{
    return car.vertical ? lot->rows : lot->cols;
}

static inline bool lot_has_wall(const Lot *lot, Cell cell)
{
    return lot->walls[cell.row] >> cell.col & 1;
}

static inline bool lot_is_goal(const Lot *lot, int target_position)
{
    return lot->goal_first <= target_position && target_position <= lot->goal_last;
}

static inline int slide_distance(Slide slide)
{
    return slide.to > slide.from ? slide.to - slide.from : slide.from - slide.to;
}

static inline Positions positions_after(const Positions *positions, Slide slide)
{
    Positions after = *positions;
    after.of[slide.car] = slide.to;
    return after;
}

/* The first thing that a car meets on sliding by a signed distance, which may be of any size. */
Obstacle lot_obstacle(const Lot *lot, const Positions *positions, int car, int distance);

typedef struct {
    size_t played;  /* the legal slides, so also the index of the first that is not */
    bool is_solved; /* all were legal, and they leave the target at the goal */
} Replay;

/* Plays slides from the start by the plain rules, sharing no code with any solver. The slides may
 * hold anything: one is illegal unless it takes a car from where it stands to somewhere else. */
Replay lot_replay(const Lot *lot, const Slide *slides, size_t count);
