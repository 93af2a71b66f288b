#include "api/request/actions/words.h"

#include <unictype.h>
#include <unistr.h>

/* No word of ours is as long, and no run of blanks within a move. */
enum { LONGEST = 16 };

static size_t run_size(Text text, bool (*belongs)(ucs4_t), size_t most)
{
    size_t size = 0;
    for (size_t next = 0; size < text.size && size < most && belongs(text_next(text, &next));)
        size = next;
    return size;
}

size_t word_size(Text text)
{
    return run_size(text, uc_is_alnum, text.size);
}

int take_word(Text *text, const char *const *words)
{
    const size_t size = run_size(*text, uc_is_alpha, LONGEST);
    const int found = size > 0 ? text_choice(text_slice(*text, 0, size), words) : -1;
    if (found >= 0)
        *text = text_from(*text, size);
    return found;
}

bool take_any(Text *text, const char *characters)
{
    size_t size = 0;
    if (text->size == 0 || !u8_strchr((const uint8_t *)characters, text_next(*text, &size)))
        return false;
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
    const size_t size = run_size(*text, uc_is_digit, MOST_DIGITS + 1);
    int64_t value = 0;
    if (size > MOST_DIGITS || !text_to_integer(text_slice(*text, 0, size), &value))
        return false;
    *number = (int)value;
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
