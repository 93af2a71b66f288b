/* Runs other solvers on some boards. */
#pragma once

#include <stddef.h>

enum { UNSOLVABLE = -1, GAVE_UP = -2 };

typedef struct {
    int moves; /* or one of the above */
    double states, seconds;
} Result;

void run_baseline(const char *command, char *const *boards, size_t count, Result *results);

/* Asks a solver that says only whether a number of moves is enough, at the optimum and one below.
 * It must not disagree. The moves are GAVE_UP if it left either question open. */
Result run_confirmation(const char *command, const char *board, int optimum);
