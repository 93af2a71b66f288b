#include "api/request/words.h"

#include <unictype.h>
#include <unistr.h>

/* No word of ours is as long, and no run of blanks within a move. */
enum { LONGEST = 16 };

/* `is_ascii` and `is_any` test the same thing; the first spares most text a call. */
static inline size_t run_size(Text text, bool (*is_ascii)(int), bool (*is_any)(ucs4_t), size_t most)
{
    size_t size = 0;
    for (size_t next = 0; size < text.size && size < most; size = next)
        if ((uint8_t)text.bytes[size] < 0x80 ? !is_ascii(text.bytes[next++])
                                             : !is_any(text_next(text, &next)))
            break;
    return size;
}

static bool is_digit(int byte)
{
    return '0' <= byte && byte <= '9';
}

static bool is_letter(int byte)
{
    return 'a' <= (byte | 0x20) && (byte | 0x20) <= 'z';
}

static bool is_letter_or_digit(int byte)
{
    return is_letter(byte) || is_digit(byte);
}

size_t word_size(Text text)
{
    return run_size(text, is_letter_or_digit, uc_is_alnum, text.size);
}

int take_word(Text *text, const char *const *words)
{
    const size_t size = run_size(*text, is_letter, uc_is_alpha, LONGEST);
    const int found = size > 0 ? text_choice(text_slice(*text, 0, size), words) : -1;
    if (found >= 0)
        *text = text_from(*text, size);
    return found;
}

bool take_any(Text *text, const char *characters)
{
    if (text->size == 0 || !strchr(characters, text->bytes[0]))
        return false;
    size_t size = 1;
    if (!is_visible_ascii(text->bytes[0])) {
        size = 0;
        if (!u8_strchr((const uint8_t *)characters, text_next(*text, &size)))
            return false;
    }
    *text = text_from(*text, size);
    return true;
}

bool take_blank(Text *text)
{
    const size_t size = text_space_size(*text);
    if (size == 0 || text->bytes[0] == '\n' || text->bytes[0] == '\r')
        return false;
    *text = text_from(*text, size);
    return true;
}

void skip_blanks(Text *text)
{
    for (int i = 0; i < LONGEST && take_blank(text); i++)
        continue;
}

bool take_digits(Text *text, int *number)
{
    enum { MOST_DIGITS = 9 };
    size_t size = 0;
    int value = 0;
    for (; size < text->size && is_digit(text->bytes[size]); size++) {
        if (size == MOST_DIGITS)
            return false;
        value = 10 * value + text->bytes[size] - '0';
    }
    if (size == 0)
        return false;
    *number = value;
    *text = text_from(*text, size);
    return true;
}

bool take_item_number(Text *text, const char *endings)
{
    Text rest = *text;
    int number = 0;
    if (!take_digits(&rest, &number) || !take_any(&rest, endings))
        return false;
    *text = rest;
    return true;
}

bool take_heading(Text *text)
{
    static const char *const headings[] = {"move", "step", NULL};
    Text rest = *text;
    if (take_word(&rest, headings) < 0)
        return false;
    skip_blanks(&rest);
    if (!take_item_number(&rest, ":.)"))
        return false;
    *text = rest;
    return true;
}
