/* The `actions` of a request to /check. They are read as written: whether they are legal, or even
 * name a car, is for the check to say. */
#pragma once

#include "api/board.h"
#include "api/request/request.h"

typedef struct {
    Id id;
    int car; /* -1 if no car has the id */
    Direction direction;
    int distance;
} BoardAction;

typedef struct {
    BoardAction *of;
    size_t count;
} BoardActions;

bool read_board_actions(Request *request, const Board *board, BoardActions *actions);
