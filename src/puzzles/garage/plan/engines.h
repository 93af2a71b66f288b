/* The engines that find plans for a garage with lanes. docs/garage-plans.md explains them. */
#pragma once

#include "search/portfolio.h"

/* Proves the job impossible, or builds a first plan, and retires. */
extern const Engine construct_engine;
int construct_share(const void *context);

/* These two look for shorter plans, and prove nothing. */
extern const Engine widening_engine, windows_engine;
int widening_share(const void *context);
int windows_share(const void *context);

// clang-format off
#define PLAN_ENGINES                                                                               \
    {&construct_engine, construct_share},                                                          \
    {&widening_engine, widening_share},                                                            \
    {&windows_engine, windows_share}
// clang-format on
