#include "api/reply/paint.h"

#define BLACK_ON(colour) "\x1b[38;5;16;48;5;" #colour "m"

static const Paint red = {"#f7554d", BLACK_ON(203)};
static const Paint paints[] = {
    {"#5aa9f5", BLACK_ON(75)},  {"#f6c445", BLACK_ON(221)}, {"#b497f2", BLACK_ON(141)},
    {"#45c9b8", BLACK_ON(79)},  {"#f7a062", BLACK_ON(215)}, {"#8e9ef7", BLACK_ON(111)},
    {"#9fd05f", BLACK_ON(149)}, {"#ee9fd0", BLACK_ON(218)}, {"#b3c1d4", BLACK_ON(152)},
};

const Paint *paint_of(Id id, bool is_target)
{
    size_t hash = 0;
    for (size_t at = 0; at < id.text.size;)
        hash = (hash * 31 + text_next(id.text, &at)) % (sizeof paints / sizeof *paints);
    return is_target ? &red : &paints[hash];
}

void begin_paint(Buffer *out, const Paint *paint)
{
    if (out->takes_colour)
        buffer_add(out, paint->ansi);
}

void end_paint(Buffer *out)
{
    if (out->takes_colour)
        buffer_add(out, "\x1b[0m");
}
