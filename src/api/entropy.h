#pragma once

#include "search/effort.h"

#include <sys/random.h>

/* Bits that a client cannot predict; those of the clock, should the kernel refuse. */
static inline uint64_t entropy(void)
{
    uint64_t bits = 0;
    return getrandom(&bits, sizeof bits, 0) == sizeof bits ? bits : (uint64_t)monotonic_ns();
}
