#include "api/text.h"

#include <unictype.h>
#include <unistr.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

uint32_t text_next(Text text, size_t *at)
{
    ucs4_t character = 0;
    *at += (size_t)u8_mbtouc(&character, (const uint8_t *)text.bytes + *at, text.size - *at);
    return character;
}

uint32_t text_next_printable(Text text, size_t *at)
{
    const uint32_t character = text_next(text, at);
    const bool is_safe = uc_is_print(character) && !uc_is_property_bidi_control(character);
    return is_safe ? character : REPLACEMENT_CHARACTER;
}
