/* The engines that find plans for a garage with lanes. docs/garage-plans.md explains them. */
#pragma once

#include "search/portfolio.h"

/* Proves the job impossible, or builds a first plan, and retires. */
extern const Engine construct_engine;
int construct_share(const void *context);

#define PLAN_ENGINES                                                                               \
    {                                                                                              \
        &construct_engine, construct_share                                                         \
    }
