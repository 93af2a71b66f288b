/* Finds the rows of a board in text as people save it: among line ends of any kind, indentation,
 * a title, Markdown fences, or the other columns of a database line. */
#pragma once

#include "api/request/board/draft.h"
#include "api/request/line.h"

bool rows_from_text(Draft *draft, Text text, Rows *rows);
bool rows_from_array(Draft *draft, const json_t *array, Rows *rows);

