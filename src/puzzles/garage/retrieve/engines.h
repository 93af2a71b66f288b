/* The engines that prove retrievals shortest. */
#pragma once

#include "puzzles/garage/answer.h"
#include "search/portfolio.h"

/* For one car, moving a lane at a time, to an exit or to the only spot that `final` names. It
 * retires at once from any other job. */
extern const Engine routes_engine;

/* For any retrieval. */
extern const Engine best_first_engine;
int best_first_share(const void *context);
