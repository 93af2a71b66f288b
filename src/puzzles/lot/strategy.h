/* Which engines work on a lot, and how they share the work. */
#pragma once

#include "search/portfolio.h"

typedef enum {
    ENGINE_BEST,
    ENGINE_BACKWARD,
    ENGINE_LANDMARKS,
    ENGINE_FORWARD,
    ENGINE_SUBLOT,
    ENGINE_SAT,
    ENGINES
} LotEngine;

enum { ALL_ENGINES = (1 << ENGINES) - 1 };

/* Every tuned number, with its value. `./dev bench tune` looks for better ones. None bears on
 * whether an answer is right. A small lot is one of about 8x8 or less, and a lot has stalled once
 * the landmarks stop raising its bound. */
#define LOT_SETTINGS(X)                                                                            \
    /* Work for the first turns, before anything is prepared. */                                   \
    X(forward_head_start, 100000)                                                                  \
    X(backward_head_start, 150)                                                                    \
    X(first_turn_delay, 40000)                                                                     \
    /* Shares. */                                                                                  \
    X(best_without_plan, 16)                                                                       \
    X(best_long_without_plan, 64)                                                                  \
    X(best_with_plan, 2)                                                                           \
    X(best_hard, 8)                                                                                \
    X(backward_small, 64)                                                                          \
    X(backward_large, 4)                                                                           \
    X(backward_hard, 32)                                                                           \
    X(backward_leading_small, 128)                                                                 \
    X(backward_leading, 64)                                                                        \
    X(landmarks_easy, 64)                                                                          \
    X(landmarks_hard, 16)                                                                          \
    X(forward_hopeful, 128)                                                                        \
    X(forward_hopeless, 1)                                                                         \
    X(forward_hope, 4)                                                                             \
    X(sublot_hard, 8)                                                                              \
    X(sat_hard_small, 16)                                                                          \
    X(sat_hard, 64)                                                                                \
    /* Shares and a head start for the neighbours of a hint. */                                    \
    X(hint_one_at_a_time, 16)                                                                      \
    X(hint_backward, 1)                                                                            \
    X(hint_backward_stalled, 32)                                                                   \
    X(hint_census, 1)                                                                              \
    X(hint_census_near, 64)                                                                        \
    X(hint_backward_head_start, 20)                                                                \
    /* Thresholds. */                                                                              \
    X(landmarks_until_hard, 200)                                                                   \
    X(long_without_plan, 2400000)                                                                  \
    X(sublot_most_percent, 80)

typedef struct {
    const EngineRow *rows; /* one for each LotEngine */
    unsigned engines;      /* a bit for each that may run */
#define AS_FIELD(name, value) int name;
    LOT_SETTINGS(AS_FIELD)
#undef AS_FIELD
} Strategy;
