/* Moves as players and language models write them: "A-3 B+2", "AL3", "1. Move car A left by three
 * cells", among bullets, brackets, quotes and Markdown. */
#pragma once

#include "api/board.h"

/* Why a state in a list of states is no move from the one before. */
typedef enum { FLAW_NONE, FLAW_NO_CHANGE, FLAW_SEVERAL_CARS, FLAW_OTHER_CARS } Flaw;

typedef struct {
    Id id;
    int car; /* -1 if no car has the id */
    Direction direction;
    int distance;
    Flaw flaw; /* with one, the rest means nothing */
} BoardAction;

/* A delta is a change in cell index. */
BoardAction action_by_delta(const Board *board, Id id, int delta);

/* Takes the next move off the front of `text`. If there is none, `text` is left empty, or else at
 * the first word that is neither part of a move nor padding around one. */
bool notation_next(Text *text, const Board *board, BoardAction *action);
