/* The `actions` of a request to /check. They are read as written: whether they are legal, or even
 * name a car, is for the check to say. */
#pragma once

#include "api/board.h"
#include "api/request/members.h"

/* Why a state in a list of states is no move from the one before. */
typedef enum { FLAW_NONE, FLAW_NO_CHANGE, FLAW_SEVERAL_CARS, FLAW_OTHER_CARS } Flaw;

typedef struct {
    Id id;
    int car; /* -1 if no car has the id */
    Direction direction;
    int distance;
    Flaw flaw; /* with one, the rest means nothing */
} BoardAction;

typedef struct {
    BoardAction *of;
    size_t count, room;
} BoardActions;

bool read_board_actions(Request *request, const Board *board, BoardActions *actions);

/* For the readers in this folder. */
bool add_board_action(Request *request, BoardActions *actions, BoardAction action);
BoardAction action_by_delta(const Board *board, Id id, int delta);

/* A second try, once the problem says that `actions` holds no moves. That problem stands unless
 * the first item is a board. */
bool read_states_as_actions(Request *request, const Board *board, BoardActions *actions);
