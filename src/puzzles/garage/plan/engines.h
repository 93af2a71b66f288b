/* The engines that find plans for a garage with lanes. docs/garage-plans.md explains them. */
#pragma once

#include "puzzles/garage/engine.h"

/* Proves the job impossible, or builds a first plan, and retires. */
extern const Engine construct_engine;
int construct_share(const void *context);

/* These two look for shorter plans, and prove nothing. */
extern const Engine widening_engine, windows_engine;
int widening_share(const void *context);
int windows_share(const void *context);
