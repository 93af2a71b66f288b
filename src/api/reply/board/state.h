/* A board's states, in the form that its request used. */
#pragma once

#include "api/board.h"
#include "api/reply/buffer.h"
#include "puzzles/lot/answer.h"

void put_board_state(Buffer *out, const Board *board, const Positions *positions);

/* The member `states`: the start, and the state after each slide. */
void put_board_states(Buffer *out, const Board *board, Plan plan);

/* Whether so many of the board's states may go in one reply. `out` is left as it was. */
bool board_states_fit(Buffer *out, const Board *board, size_t count);
