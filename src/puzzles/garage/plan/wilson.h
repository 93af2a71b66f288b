/* The blocks in which a class of cars cannot take just any order: a ring, and with one empty spot
 * the other exceptions of Wilson's theorem. `want` and `goal` may hold GARAGE_ANY. */
#pragma once

#include "puzzles/garage/garage.h"
#include "puzzles/garage/plan/layout.h"
#include "search/effort.h"

/* Finds the least number of places, forwards or backwards, by which to rotate `have` so that it
 * suits `want`. False if there is none, or if the effort halts. */
bool find_rotation(const uint32_t *have, const uint32_t *want, uint32_t count, Effort *effort,
                   int32_t *rotation);

/* Whether only an odd permutation takes `have` to `want`. Two cars of a kind, or two spots that
 * take any car, always allow an even one. `by_kind` is all zeros, before and after. */
bool needs_odd_permutation(const uint32_t *have, const uint32_t *want, uint32_t count,
                           uint32_t *by_kind);

/* Each of the 120 orders of the cars is within this many moves, wherever the empty spot starts. */
enum { THETA_0_LONGEST_TOUR = 29 };

typedef struct {
    uint32_t spots[THETA_0_LONGEST_TOUR + 1]; /* of the empty spot, ends included */
    uint32_t moves;
} Theta0Tour;

/* Finds a round trip of the empty spot from `entrance` after which the block's other spots suit
 * `goal`. False if there is none. */
bool find_theta_0_tour(const Layout *layout, uint32_t block, uint32_t entrance,
                       const uint32_t *kinds, const uint32_t *goal, Effort *effort,
                       Theta0Tour *tour);
