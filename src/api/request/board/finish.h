#pragma once

#include "api/request/board/draft.h"

/* Checks the cars, settles the target and the goal, and completes the board. */
bool draft_finish(Draft *draft);
