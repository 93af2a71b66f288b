/* What a test shares with a server whose allocations and solver it can make fail. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

enum { FAILURES_FD = 100 }; /* the server inherits it, and maps a Failures from it */

typedef struct {
    atomic_int to_grant;  /* allocations that succeed first */
    atomic_int to_refuse; /* those that then fail */
    atomic_int refused;
    atomic_size_t spoilt_length;       /* of the plans that come out wrong */
    atomic_bool must_hang, is_hanging; /* the next solver, until the test clears the second */
} Failures;
