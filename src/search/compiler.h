/* What the hot loops ask of the compiler. */
#pragma once

#include <stdint.h> /* defines __GLIBC__ */

/* Inlined into each caller, where constant arguments specialise it. */
#define SPECIALISED static inline __attribute__((always_inline))

/* Compiled for each generation of x86-64; the loader picks the newest that the processor runs.
 * For static functions only. ThreadSanitizer cannot run the loader's choice, and clang 14 does not
 * know these names. */
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
#define PER_PROCESSOR __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define PER_PROCESSOR
#endif

#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Calls a SPECIALISED function whose last argument is a count of words, with the small counts as
 * constants, so that its loops over words unroll. */
#define SPECIALISE_FOR_WORDS(words, function, ...)                                                 \
    ((words) == 1   ? function(__VA_ARGS__, 1)                                                     \
     : (words) == 2 ? function(__VA_ARGS__, 2)                                                     \
     : (words) == 3 ? function(__VA_ARGS__, 3)                                                     \
                    : function(__VA_ARGS__, words))
