/* What /check shares between the two puzzles. */
#pragma once

#include "api/reply/verdict.h"
#include "api/request/request.h"

/* Begins the answer with the verdict, as JSON or as text. The play itself is left to add. */
Buffer *check_answer(Request *request, const Verdict *verdict);

bool check_board(Request *request);
bool check_garage(Request *request);
