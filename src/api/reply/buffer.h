/* Bytes that grow at the end. A failure to grow is remembered, so writers test for it only once.
 *
 * Start with `Buffer buffer = {.arena = &arena}`; releasing the arena frees the bytes. */
#pragma once

#include "api/text.h"
#include "search/arena.h"
#include "search/compiler.h"

typedef struct {
    Arena *arena;
    char *bytes;
    size_t size, capacity;
    bool failed;       /* something was left out, so the bytes must not be sent */
    bool takes_colour; /* it is bound for a terminal that shows colours */
} Buffer;

bool buffer_grow(Buffer *buffer, size_t more);

/* Makes room for `more` bytes, without counting them as written. */
static inline bool buffer_reserve(Buffer *buffer, size_t more)
{
    return !UNLIKELY(more >= buffer->capacity - buffer->size) || buffer_grow(buffer, more);
}

/* Adds `size` bytes for the caller to fill. NULL on failure. */
static inline char *buffer_extend(Buffer *buffer, size_t size)
{
    if (!buffer_reserve(buffer, size))
        return NULL;
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

static inline void buffer_add_text(Buffer *buffer, Text text)
{
    char *room = buffer_extend(buffer, text.size);
    if (room && text.size > 0)
        memcpy(room, text.bytes, text.size);
}

static inline void buffer_add(Buffer *buffer, const char *string)
{
    buffer_add_text(buffer, text_of(string));
}

static inline void buffer_add_char(Buffer *buffer, char character)
{
    buffer_add_text(buffer, (Text){&character, 1});
}

/* Adds a copy of bytes that the buffer holds already. */
static inline void buffer_repeat(Buffer *buffer, size_t start, size_t size)
{
    char *room = buffer->failed ? NULL : buffer_extend(buffer, size);
    if (room)
        memcpy(room, buffer->bytes + start, size);
}

static inline Text buffer_text(const Buffer *buffer)
{
    return (Text){buffer->bytes, buffer->size};
}

/* Forgets what was written after the first `size` bytes, and any failure with it. */
static inline void buffer_rewind(Buffer *buffer, size_t size)
{
    buffer->size = size;
    buffer->failed = false;
}

static inline void buffer_add_integer(Buffer *buffer, int64_t value)
{
    char *room = buffer_extend(buffer, MAX_INTEGER_SIZE);
    if (room)
        buffer->size -= MAX_INTEGER_SIZE - text_of_integer(value, room).size;
}

/* Several times slower than the others. */
__attribute__((format(printf, 2, 3))) void buffer_format(Buffer *buffer, const char *format, ...);

/* Adds UTF-8 text that is safe to show in a terminal, as `text_next_printable` has it. */
void buffer_add_printable(Buffer *buffer, Text text);
