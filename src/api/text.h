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
    /* Most ids are one byte, which is not worth a call. */
    return a.size == b.size && (a.size == 0 || a.bytes[0] == b.bytes[0]) &&
           (a.size <= 1 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

static inline bool text_is(Text text, const char *string)
{
    return text_equals(text, text_of(string));
}

static inline Text text_slice(Text text, size_t from, size_t to)
{
    return (Text){text.bytes + from, to - from};
}

static inline Text text_from(Text text, size_t from)
{
    return text_slice(text, from, text.size);
}

static inline bool text_starts_with(Text text, Text start)
{
    return text.size >= start.size && text_equals(text_slice(text, 0, start.size), start);
}

static inline bool text_ends_with(Text text, Text end)
{
    return text.size >= end.size && text_equals(text_from(text, text.size - end.size), end);
}

/* Where the byte first is, or the size of the text. */
static inline size_t text_find(Text text, char byte)
{
    const char *found = text.size > 0 ? memchr(text.bytes, byte, text.size) : NULL;
    return found ? (size_t)(found - text.bytes) : text.size;
}

static inline bool text_holds(Text text, char byte)
{
    return text_find(text, byte) < text.size;
}

/* For a few bytes that are known when compiling, this beats a call of strchr. */
static inline bool byte_is_one_of(char byte, const char *bytes)
{
    bool is_found = false;
    for (size_t at = 0; at < strlen(bytes); at++)
        is_found |= byte == bytes[at];
    return is_found;
}

static inline bool text_starts_with_one_of(Text text, const char *bytes)
{
    return text.size > 0 && byte_is_one_of(text.bytes[0], bytes);
}

static inline bool text_ends_with_one_of(Text text, const char *bytes)
{
    return text.size > 0 && byte_is_one_of(text.bytes[text.size - 1], bytes);
}

enum { MAX_INTEGER_SIZE = sizeof "-9223372036854775808" };

/* Writes the number to `room`, many times faster than printf would. */
static inline Text text_of_integer(int64_t value, char *room)
{
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    size_t size = (value < 0) + 1 + (magnitude >= 10);
    for (uint64_t rest = magnitude; rest >= 100; rest /= 10)
        size++;
    /* Signs and lengths vary too much to predict, so small numbers take no branch on them. */
    char *digit = room + size - 1;
    for (; magnitude >= 100; magnitude /= 10)
        *digit-- = (char)('0' + magnitude % 10);
    room[0] = '-';
    room[value < 0] = (char)('0' + magnitude / 10);
    *digit = (char)('0' + magnitude % 10);
    return (Text){room, size};
}

static inline bool is_visible_ascii(char byte)
{
    return '!' <= byte && byte <= '~';
}

/* Whether it is valid UTF-8 without a NUL. */
bool text_is_utf8(Text text);

/* Whether it starts as UTF-16 does. */
bool text_is_utf16(Text text);

/* The index of the text in a list that ends in NULL, whatever its case; or -1. */
int text_choice(Text text, const char *const *choices);

bool text_starts_with_any_case(Text text, Text start);

/* False unless the whole text is a decimal integer that fits. */
bool text_to_integer(Text text, int64_t *value);

/* The bytes of the white space character that the text starts with, or 0. Non-breaking and
 * zero-width spaces count, and so does a byte order mark. */
size_t text_space_size(Text text);

Text text_trim(Text text);

/* Decodes the character at `*at` and steps over it. What is not UTF-8 comes out as U+FFFD. */
uint32_t text_next(Text text, size_t *at);

/* The same, but so does any character that could control a terminal; tabs and line ends come out
 * as spaces. */
uint32_t text_next_printable(Text text, size_t *at);

/* The columns that the text takes in a terminal, once it is made printable. */
size_t text_width(Text text);
