/* A run of bytes that something else owns. It need not end in a NUL, and may hold one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *bytes;
    size_t size;
} Text;

static inline Text text_of(const char *string)
{
    return (Text){string, strlen(string)};
}

static inline bool text_equals(Text a, Text b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

static inline bool text_is(Text text, const char *string)
{
    return text_equals(text, text_of(string));
}

/* Decodes the character at `*at` and steps over it. What is not UTF-8 comes out as U+FFFD. */
uint32_t text_next(Text text, size_t *at);

/* The same, but so does any character that could control a terminal. */
uint32_t text_next_printable(Text text, size_t *at);
