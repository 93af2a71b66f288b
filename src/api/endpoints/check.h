/* The board's half of /check. */
#pragma once

#include "api/board.h"
#include "api/reply/verdict.h"
#include "api/request/request.h"
#include "puzzles/lot/answer.h"

bool check_board(Request *request);

/* Reads `actions` and plays them up to any that is illegal. The verdict has no optimum. */
bool play_board_actions(Request *request, const Board *board, Plan *played, Verdict *verdict);
