/* Boards and their moves as text for a terminal. */
#pragma once

#include "api/reply/board/solution.h"

void draw_board(Buffer *out, const Board *board, const Positions *positions);

/* "..B./AAB./.CC./....", for a board whose ids are single characters. */
void draw_board_on_one_line(Buffer *out, const Board *board);

/* "B down 2", with no line end. */
void draw_slide(Buffer *out, const Board *board, Slide slide);

/* "C left 1, B down 2", with no line end. */
void draw_plan(Buffer *out, const Board *board, Plan plan);

/* "4 moves (11 steps)" */
Sentence costs_name(Plan plan);

/* The start, then an action and a board at a time. */
void draw_board_play(Buffer *out, const BoardPlay *play);

/* One line: the optimum, or why there is none. */
void draw_standing(Buffer *out, const Standing *standing);

/* One column: the optimum, or at a limit the lower bound. */
void tabulate_standing(Buffer *out, const Standing *standing);

static inline const char *metric_unit(Metric metric)
{
    return metric == METRIC_MOVES ? "move" : "step";
}
