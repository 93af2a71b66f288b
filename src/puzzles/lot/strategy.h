/* Which engines work on a lot, and how they share the work. */
#pragma once

#include "search/portfolio.h"

typedef enum {
    ENGINE_BEST,
    ENGINE_BACKWARD,
    ENGINE_LANDMARKS,
    ENGINE_FORWARD,
    ENGINE_SUBLOT,
    ENGINE_CORES,
    ENGINE_ROUNDS,
    ENGINES
} LotEngine;

enum { ALL_ENGINES = (1 << ENGINES) - 1 };

/* Every tuned number, with its value; `./dev bench tune` looks for better ones. None bears on
 * whether an answer is right. A lot is small up to about 8x8, and hard once the landmark engine has
 * stalled or has many landmarks. An engine leads while its own bound is the answer's, and its share
 * halves for each move that it is behind. The shares named `sat` are those of the cores and the
 * rounds. solve.c says which number applies when. */
#define LOT_SETTINGS(X)                                                                            \
    /* Work before the turns begin, for a lot of one word. */                                      \
    X(forward_head_start, 100000)                                                                  \
    X(backward_head_start, 300)                                                                    \
    X(first_turn_delay, 160000)                                                                    \
    /* Shares. */                                                                                  \
    X(best_without_plan, 16)                                                                       \
    X(best_long_without_plan, 64)                                                                  \
    X(best_with_plan, 4)                                                                           \
    X(best_hard, 8)                                                                                \
    X(backward_small, 128)                                                                         \
    X(backward_large, 4)                                                                           \
    X(backward_hard, 32)                                                                           \
    X(backward_leading_small, 128)                                                                 \
    X(backward_leading, 32)                                                                        \
    X(landmarks_easy, 64)                                                                          \
    X(landmarks_leading, 48)                                                                       \
    X(forward_hopeful, 128)                                                                        \
    X(forward_hopeless, 1)                                                                         \
    X(sublot_hard, 8)                                                                              \
    X(sat_hard_small, 8)                                                                           \
    X(sat_second, 16)                                                                              \
    X(sat_very_long, 512)                                                                          \
    X(sat_hard, 96)                                                                                \
    /* Thresholds. */                                                                              \
    X(landmarks_until_hard, 200)                                                                   \
    X(long_without_plan, 1200000)                                                                  \
    X(long_search, 8000000)                                                                        \
    X(very_long_search, 30000000)                                                                  \
    X(forward_hope, 4)                                                                             \
    X(sublot_most_percent, 80)

typedef struct {
    const EngineRow *rows; /* one for each LotEngine */
    unsigned engines;      /* a bit for each that may run */
#define AS_FIELD(name, value) int name;
    LOT_SETTINGS(AS_FIELD)
#undef AS_FIELD
} Strategy;
