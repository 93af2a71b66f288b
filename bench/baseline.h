/* Runs another solver on some boards. */
#pragma once

#include <stddef.h>

enum { UNSOLVABLE = -1, GAVE_UP = -2 };

typedef struct {
    int moves; /* or one of the above */
    double states, seconds;
} Result;

void run_baseline(const char *command, char *const *boards, size_t count, Result *results);
