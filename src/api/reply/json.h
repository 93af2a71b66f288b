/* Writes JSON straight to a buffer. The last byte written tells whether a comma is due, so the
 * writer has no state of its own. */
#pragma once

#include "api/id.h"
#include "api/reply/buffer.h"

static inline void put_comma(Buffer *out)
{
    const int last = out->size > 0 ? out->bytes[out->size - 1] : '\n';
    if (last != ':' && last != '[' && last != '{' && last != '\n')
        buffer_add_char(out, ',');
}

/* A value, or the start of one, that is JSON already: "null", "[" or "{". */
static inline void put_raw(Buffer *out, const char *json)
{
    put_comma(out);
    buffer_add(out, json);
}

/* "]" or "}". */
static inline void put_end(Buffer *out, const char *bracket)
{
    buffer_add(out, bracket);
}

/* Text of ours, which needs no escapes. */
static inline void put_word(Buffer *out, const char *word)
{
    put_raw(out, "\"");
    buffer_add(out, word);
    buffer_add(out, "\"");
}

/* Returns `out`, so that a member is one line: `put_integer(put_key(out, "moves"), 4)`. */
static inline Buffer *put_key(Buffer *out, const char *key)
{
    put_word(out, key);
    buffer_add(out, ":");
    return out;
}

static inline void put_integer(Buffer *out, int64_t value)
{
    put_comma(out);
    buffer_add_integer(out, value);
}

static inline void put_boolean(Buffer *out, bool value)
{
    put_raw(out, value ? "true" : "false");
}

/* Any UTF-8 text. */
void put_string(Buffer *out, Text text);

/* The same without the quotes, for a string that is written in pieces. */
void put_escaped(Buffer *out, Text text);

void put_id(Buffer *out, Id id);

/* [first, second] */
void put_pair(Buffer *out, int64_t first, int64_t second);

/* A count, or null if it is not known. */
void put_count(Buffer *out, bool is_known, int64_t count);
