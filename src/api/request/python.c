#include "api/request/python.h"

#include <ctype.h>
#include <sys/param.h>

size_t python_assignment_size(Text text)
{
    enum { LONGEST = 80 };
    text.size = MIN(text.size, LONGEST);
    const size_t size = text_find(text, '=');
    if (size == 0 || size == text.size)
        return 0;
    for (size_t at = 0; at < size; at++)
        if (!isalnum((uint8_t)text.bytes[at]) &&
            !text_starts_with_one_of(text_from(text, at), "_. \t"))
            return 0;
    return size + 1;
}

bool python_is_comment(Text text)
{
    return text.size > 0 &&
           (text.bytes[0] == '#' || text_starts_with(text, text_of("// ")) ||
            (text_starts_with(text, text_of("```")) && !text_starts_with(text, text_of("````"))));
}

Text python_without_comments(Text text)
{
    for (text = text_trim(text); python_is_comment(text);)
        text = text_trim(text_from(text, text_find(text, '\n')));
    return text;
}

/* Each of these copies what `rest` starts with to `*out`, and returns how many bytes it read. */

static size_t copy_string(Text rest, char **out)
{
    const char quote = rest.bytes[0];
    size_t at = 1;
    *(*out)++ = '"';
    for (; at < rest.size && rest.bytes[at] != quote; at++) {
        const bool is_escape = rest.bytes[at] == '\\' && at + 1 < rest.size;
        at += is_escape;
        if (rest.bytes[at] == '"' || (is_escape && rest.bytes[at] != '\''))
            *(*out)++ = '\\';
        *(*out)++ = rest.bytes[at];
    }
    if (at == rest.size)
        return at;
    *(*out)++ = '"';
    return at + 1;
}

static size_t copy_word(Text rest, char **out)
{
    static const char *const words[][2] = {
        {"None", "null"}, {"True", "true"}, {"False", "false"}, {"(", "["}, {")", "]"}};
    Text word = text_slice(rest, 0, 1);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (rest.bytes[0] == words[i][0][0] && text_starts_with(rest, text_of(words[i][0])))
            word = text_of(words[i][1]);
    memcpy(*out, word.bytes, word.size);
    *out += word.size;
    return word.size;
}

static size_t copy_as_spaces(Text rest, size_t size, char **out)
{
    for (size_t at = 0; at < size; at++)
        *(*out)++ = rest.bytes[at] == '\n' ? '\n' : ' ';
    return size;
}

Text python_to_json(Text text, char *room)
{
    char *out = room;
    char *comma = NULL; /* the last one, while only space has followed it */
    const Text code = python_without_comments(text);
    const size_t preamble = (size_t)(code.bytes - text.bytes) + python_assignment_size(code);
    Text rest = text_from(text, copy_as_spaces(text, preamble, &out));
    if (text_ends_with_one_of(code, ";"))
        rest.size = (size_t)(code.bytes + code.size - 1 - rest.bytes);
    for (size_t size = 0; rest.size > 0; rest = text_from(rest, size)) {
        const char byte = rest.bytes[0];
        size = python_is_comment(rest) ? text_find(rest, '\n') : text_space_size(rest);
        if (size > 0) {
            copy_as_spaces(rest, size, &out);
            continue;
        }
        if (comma && (byte == ')' || byte == ']' || byte == '}'))
            *comma = ' ';
        comma = byte == ',' ? out : NULL;
        size = (byte == '"' || byte == '\'' ? copy_string : copy_word)(rest, &out);
    }
    return (Text){room, (size_t)(out - room)};
}
