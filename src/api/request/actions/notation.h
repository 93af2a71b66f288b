/* Moves as players and language models write them: "A-3 B+2", "AL3", "1. Move car A left by three
 * cells", among bullets, brackets, quotes and Markdown. */
#pragma once

#include "api/request/actions/actions.h"

/* Takes the next move off the front of `text`. If there is none, `text` is left empty, or else at
 * the first word that is neither part of a move nor padding around one. */
bool notation_next(Text *text, const Board *board, BoardAction *action);
