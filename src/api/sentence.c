#include "api/sentence.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistr.h>

Sentence say(const char *format, ...)
{
    Sentence sentence;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(sentence.text, sizeof sentence.text, format, arguments);
    va_end(arguments);
    return sentence;
}

static Sentence printable_start(Text text, int enough)
{
    Sentence start = {""};
    size_t at = 0;
    for (int size = 0; at < text.size && size < enough;)
        size += u8_uctomb((uint8_t *)start.text + size, text_next_printable(text, &at), 4);
    return at < text.size ? say("%s\u2026", start.text) : start;
}

Sentence abridge(Text text)
{
    return printable_start(text, 64);
}

Sentence printable(Text text)
{
    return printable_start(text, sizeof(Sentence) - 16);
}

Sentence quote(Text text)
{
    return say("'%s'", abridge(text).text);
}

Sentence count_of(int64_t count, const char *noun)
{
    return say("%" PRId64 " %s%s", count, noun, count == 1 ? "" : "s");
}

void list_add(Sentence *list, const char *item, int index, int count, const char *conjunction)
{
    if (index == 0)
        *list = say("%s", item);
    else if (index < count - 1)
        *list = say("%s, %s", list->text, item);
    else
        *list = say("%s %s %s", list->text, conjunction, item);
}
