#include "api/reply/json.h"

void put_any_escaped(Buffer *out, Text text)
{
    size_t written = 0;
    for (size_t at = 0; at < text.size; at++) {
        const unsigned char byte = text.bytes[at];
        if (!needs_escape((char)byte))
            continue;
        buffer_add_text(out, (Text){text.bytes + written, at - written});
        written = at + 1;
        if (byte == '\n') {
            buffer_add(out, "\\n");
        } else if (byte == '\t') {
            buffer_add(out, "\\t");
        } else {
            buffer_add(out, byte >= ' ' ? "\\" : byte >= 16 ? "\\u001" : "\\u000");
            buffer_add_char(out, (char)(byte >= ' ' ? byte : "0123456789abcdef"[byte % 16]));
        }
    }
    if (written < text.size)
        buffer_add_text(out, (Text){text.bytes + written, text.size - written});
}

void put_printable(Buffer *out, Text text)
{
    put_raw(out, "\"");
    for (size_t at = 0, next = 0; at < text.size; at = next) {
        if (text_next_printable(text, &next) == 0xFFFD)
            buffer_add(out, "\uFFFD");
        else
            put_escaped(out, text_slice(text, at, next));
    }
    buffer_add(out, "\"");
}

void put_id(Buffer *out, Id id)
{
    if (id.kind == ID_STRING) {
        put_string(out, id.text);
    } else {
        put_comma(out);
        buffer_add_text(out, id.kind == ID_NUMBER ? id.text : text_of("null"));
    }
}

void put_pair(Buffer *out, int64_t first, int64_t second)
{
    put_raw(out, "[");
    put_integer(out, first);
    put_integer(out, second);
    put_end(out, "]");
}

void put_count(Buffer *out, bool is_known, int64_t count)
{
    if (is_known)
        put_integer(out, count);
    else
        put_raw(out, "null");
}
