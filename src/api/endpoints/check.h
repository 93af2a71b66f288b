/* The board's half of /check. */
#pragma once

#include "api/reply/verdict.h"
#include "api/request/request.h"

bool check_board(Request *request);
