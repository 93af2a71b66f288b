/* The words of a formula. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Twice a variable's number, plus one if negated. Zero is no literal. */
typedef uint32_t Literal;

enum { ALWAYS = 2, NEVER = 3 };

typedef struct {
    const Literal *literals;
    size_t count;
} Literals;

static inline Literal negated(Literal literal)
{
    return literal ^ 1;
}
