#pragma once

#include "api/request/board/draft.h"

/* The piece that the request names or that convention points to. NULL rather than a guess. */
const Piece *choose_target(Draft *draft);
