#pragma once

#include "api/request/board/draft.h"

/* For text that was refused as a grid. If it was never meant as one, no fault of a grid is worth
 * naming, so the problem becomes what the text looks like and what to send. */
void explain_other_format(Draft *draft, Text text);
