#include "api/text.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <unictype.h>
#include <unistr.h>
#include <uniwidth.h>

enum { ZERO_WIDTH_SPACE = 0x200B, BYTE_ORDER_MARK = 0xFEFF, REPLACEMENT_CHARACTER = 0xFFFD };

bool text_is_utf8(Text text)
{
    return text.size == 0 ||
           (!u8_check((const uint8_t *)text.bytes, text.size) && !text_holds(text, '\0'));
}

bool text_is_utf16(Text text)
{
    const Text start = text_slice(text, 0, text.size < 2 ? text.size : 2);
    return text_is(start, "\xFF\xFE") || text_is(start, "\xFE\xFF") || text_holds(start, '\0');
}

int text_choice(Text text, const char *const *choices)
{
    enum { CASE_BIT = 'a' - 'A' }; /* to pass over most choices without a call */
    for (int i = 0; choices[i]; i++)
        if ((text.size == 0 || (text.bytes[0] | CASE_BIT) == (choices[i][0] | CASE_BIT)) &&
            strlen(choices[i]) == text.size && strncasecmp(text.bytes, choices[i], text.size) == 0)
            return i;
    return -1;
}

bool text_starts_with_any_case(Text text, Text start)
{
    return text.size >= start.size && strncasecmp(text.bytes, start.bytes, start.size) == 0;
}

bool text_to_integer(Text text, int64_t *value)
{
    char digits[MAX_INTEGER_SIZE] = "";
    if (text.size == 0 || text.size >= sizeof digits)
        return false;
    memcpy(digits, text.bytes, text.size);
    char *end = NULL;
    errno = 0;
    *value = strtoll(digits, &end, 10);
    return errno == 0 && end == digits + text.size;
}

size_t text_space_size(Text text)
{
    if (text.size == 0 || is_visible_ascii(text.bytes[0]))
        return 0;
    if (text.bytes[0] == ' ')
        return 1;
    size_t size = 0;
    const uint32_t character = text_next(text, &size);
    const bool is_space = uc_is_property_white_space(character) || character == ZERO_WIDTH_SPACE ||
                          character == BYTE_ORDER_MARK;
    return is_space ? size : 0;
}

Text text_trim(Text text)
{
    for (size_t size = 0; (size = text_space_size(text)) > 0;)
        text = text_from(text, size);
    while (text.size > 0 && !is_visible_ascii(text.bytes[text.size - 1])) {
        size_t last = text.size - 1;
        while (last > 0 && (text.bytes[last] & 0xC0) == 0x80) /* within a character */
            last--;
        if (text_space_size(text_from(text, last)) == 0)
            break;
        text.size = last;
    }
    return text;
}

uint32_t text_next(Text text, size_t *at)
{
    ucs4_t character = 0;
    *at += (size_t)u8_mbtouc(&character, (const uint8_t *)text.bytes + *at, text.size - *at);
    return character;
}

uint32_t text_next_printable(Text text, size_t *at)
{
    const uint32_t character = text_next(text, at);
    if (character == '\t' || character == '\n' || character == '\r')
        return ' ';
    const bool is_safe = uc_is_print(character) && !uc_is_property_bidi_control(character);
    return is_safe ? character : REPLACEMENT_CHARACTER;
}

size_t text_width(Text text)
{
    size_t width = 0;
    for (size_t at = 0; at < text.size;)
        width += (size_t)uc_width(text_next_printable(text, &at), "UTF-8");
    return width;
}
