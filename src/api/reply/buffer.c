#include "api/reply/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistr.h>

enum { FIRST_CAPACITY = 4000 };

bool buffer_grow(Buffer *buffer, size_t more)
{
    const size_t needed = buffer->size + more + 1;
    size_t capacity = buffer->capacity ? buffer->capacity + buffer->capacity / 2 : FIRST_CAPACITY;
    if (capacity < needed)
        capacity = needed;
    char *bytes = buffer->failed ? NULL : arena_resize(buffer->arena, buffer->bytes, capacity, 1);
    if (!bytes) {
        buffer->failed = true;
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void buffer_add_integer(Buffer *buffer, int64_t value)
{
    if (value < 0)
        buffer_add_char(buffer, '-');
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    size_t length = 1;
    for (uint64_t rest = magnitude; rest >= 10; rest /= 10)
        length++;
    char *digits = buffer_extend(buffer, length);
    for (; digits && length > 0; magnitude /= 10)
        digits[--length] = (char)('0' + magnitude % 10);
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *room = buffer_extend(buffer, size); /* there is always a spare byte for the NUL */
    if (!room)
        return;
    va_start(arguments, format);
    (void)vsnprintf(room, size + 1, format, arguments);
    va_end(arguments);
}

void buffer_add_printable(Buffer *buffer, Text text)
{
    for (size_t at = 0; at < text.size;) {
        uint8_t bytes[4];
        const int size = u8_uctomb(bytes, text_next_printable(text, &at), sizeof bytes);
        buffer_add_text(buffer, (Text){(const char *)bytes, (size_t)size});
    }
}
