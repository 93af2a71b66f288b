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

/* Text of ours, which needs no escapes, between a quote and `after`. */
static inline void put_quoted(Buffer *out, const char *word, const char *after)
{
    put_comma(out);
    const size_t size = strlen(word);
    char *room = buffer_extend(out, 1 + size + strlen(after));
    if (room)
        mempcpy(mempcpy(mempcpy(room, "\"", 1), word, size), after, strlen(after));
}

static inline void put_word(Buffer *out, const char *word)
{
    put_quoted(out, word, "\"");
}

/* Returns `out`, so that a member is one line: `put_integer(put_key(out, "moves"), 4)`. */
static inline Buffer *put_key(Buffer *out, const char *key)
{
    put_quoted(out, key, "\":");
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

static inline bool needs_escape(char byte)
{
    return (uint8_t)byte < ' ' || byte == '"' || byte == '\\';
}

/* Most ids are, and they take a short cut. */
static inline bool is_plain_byte(Text text)
{
    return text.size == 1 && !needs_escape(text.bytes[0]);
}

void put_any_escaped(Buffer *out, Text text);

/* A piece of a string: any UTF-8 text, without the quotes. */
static inline void put_escaped(Buffer *out, Text text)
{
    if (is_plain_byte(text))
        buffer_add_char(out, text.bytes[0]);
    else
        put_any_escaped(out, text);
}

static inline void put_string(Buffer *out, Text text)
{
    put_raw(out, "\"");
    put_escaped(out, text);
    buffer_add(out, "\"");
}

/* A string of any bytes, with those that are not printable UTF-8 replaced. */
void put_printable(Buffer *out, Text text);

void put_id(Buffer *out, Id id);

/* [first, second] */
void put_pair(Buffer *out, int64_t first, int64_t second);

/* A count, or null if it is not known. */
void put_count(Buffer *out, bool is_known, int64_t count);
