/* The engines for retrievals along lanes. docs/garage-retrieval.md explains them. */
#pragma once

#include "puzzles/garage/engine.h"

/* For one car, moving a lane at a time, to an exit or to the only spot that `final` names. It
 * retires at once from any other job. */
extern const Engine routes_engine;

/* For any retrieval. */
extern const Engine best_first_engine;
int best_first_share(const void *context);

/* For drivers: a lower bound, and no plan. */
extern const Engine relaxed_engine;
int relaxed_share(const void *context);

/* Shortens the plan of any retrieval, and proves nothing. */
extern const Engine retrieval_beam_engine;
int retrieval_beam_share(const void *context);
