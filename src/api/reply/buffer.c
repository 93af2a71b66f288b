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
        if (is_visible_ascii(text.bytes[at])) {
            buffer_add_char(buffer, text.bytes[at++]);
            continue;
        }
        uint8_t bytes[4];
        const int size = u8_uctomb(bytes, text_next_printable(text, &at), sizeof bytes);
        buffer_add_text(buffer, (Text){(const char *)bytes, (size_t)size});
    }
}
