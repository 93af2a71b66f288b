/* The two benchmarks. They run as a Check test, so a wrong answer or a failed call stops them. */
#pragma once

#include <stdint.h>

/* Times the boards of a file, beside any baseline commands. */
void compare_on_file(const char *path, char *const *baselines, int baseline_count);

/* Times every endpoint and input form over HTTP, on inputs made from the seed. */
void time_workloads(uint64_t seed);
