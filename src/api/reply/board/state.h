/* A board's states, in the form that its request used. */
#pragma once

#include "api/board.h"
#include "api/reply/buffer.h"
#include "puzzles/lot/answer.h"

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
