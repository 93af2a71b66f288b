/* Writes a board, its moves and what a search made of it. Functions called `put_` write JSON,
 * `draw_` text for a terminal, and `tabulate_` the columns of a row. */
#pragma once

#include "api/board.h"
#include "api/reply/outcome.h"
#include "puzzles/lot/answer.h"

typedef struct {
    const Board *board;
    Plan plan;
    bool with_states;
} BoardPlay;

static inline Direction slide_direction(const Lot *lot, Slide slide)
{
    return direction_along(lot->cars[slide.car].vertical, slide.to - slide.from);
}

/* Sixteen hexadecimal digits. */
Sentence fingerprint_name(uint64_t fingerprint);

/* The members `car`, `direction`, `distance` and `delta`. */
void put_slide(Buffer *out, const Board *board, Slide slide);

/* The members `target` and, if the board has one, `goal`. */
void put_aim(Buffer *out, const Board *board);

/* The members `moves` and `steps`, then `actions` and `states`. */
void put_costs(Buffer *out, Plan plan);
void put_board_play(Buffer *out, const BoardPlay *play);

Standing board_standing(const Board *board, Outcome outcome, const LotAnswer *answer,
                        const Effort *effort);

/* "car 'B' at row 2, column 3", or a wall, or the edge. */
Sentence obstacle_name(const Board *board, Obstacle obstacle);

/* States, in the form that the request used. */

void put_board_state(Buffer *out, const Board *board, const Positions *positions);

/* The member `states`: the start, and the state after each slide. */
void put_board_states(Buffer *out, const Board *board, Plan plan);

/* One item of the `cars` form. */
void put_car(Buffer *out, const Board *board, int car, int position, Text orientation);

enum { NO_CAR = UINT8_MAX };

/* Which car is on each cell. */
typedef struct {
    uint8_t at[LOT_MAX_SIDE][LOT_MAX_SIDE];
} CarMap;

void map_cars(const Lot *lot, const Positions *positions, CarMap *map);

/* Text for a terminal. */

void draw_board(Buffer *out, const Board *board, const Positions *positions);

/* "..B./AAB./.CC./....", for a board whose ids are single characters. */
void draw_board_on_one_line(Buffer *out, const Board *board);

/* "B down 2", with no line end. */
void draw_slide(Buffer *out, const Board *board, Slide slide);

/* "C left 1, B down 2", with no line end. */
void draw_plan(Buffer *out, const Board *board, Plan plan);

/* "4 moves (11 steps)" */
Sentence costs_name(Plan plan);

/* The start, then an action and a board at a time. */
void draw_board_play(Buffer *out, const BoardPlay *play);

static inline const char *metric_unit(Metric metric)
{
    return metric == METRIC_MOVES ? "move" : "step";
}
