/* The `actions` of a request to /check. They are read as written: whether they are legal, or even
 * name a car, is for the check to say. */
#pragma once

#include "api/reply/outcome.h"
#include "api/request/actions/notation.h"
#include "api/request/request.h"
#include "puzzles/lot/answer.h"

typedef struct {
    BoardAction *of;
    size_t count, room;
} BoardActions;

bool read_board_actions(Request *request, const Board *board, BoardActions *actions);

/* Reads them and plays them up to any that is illegal. The verdict has no optimum yet. */
bool play_board_actions(Request *request, const Board *board, Plan *played, Verdict *verdict,
                        Obstacle *obstacle);
