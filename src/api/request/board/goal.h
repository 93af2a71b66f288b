#pragma once

#include "api/request/board/draft.h"

/* Turns '@', `goal` and `exit` into the positions at which the target is free. */
bool settle_goal(Draft *draft, const Piece *target);
