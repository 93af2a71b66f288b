/* The benchmarks. They run as a Check test, so a wrong answer or a failed call stops them. */
#pragma once

#include "puzzles/lot/strategy.h"

#include <stdint.h>

/* Times the boards of a file, beside any baseline commands. */
void compare_on_file(const char *path, char *const *baselines, int baseline_count);

/* Looks for settings with which the lot's engines do less work, on boards made from the seed. */
void tune_settings(uint64_t seed);

/* The usual one, but for what ENGINES and SET in the environment say. */
Strategy chosen_strategy(void);

/* Times every endpoint and input form over HTTP, on inputs made from the seed. */
void time_workloads(uint64_t seed);

/* Times sets of garages made from the seed, or those of a file beside a baseline command. */
void time_garages(char *const *arguments, int count, uint64_t seed);

void time_commands(uint64_t seed);
