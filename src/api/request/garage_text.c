#include "api/request/garage_text.h"

#include "api/request/line.h"
#include "api/request/words.h"

#include <ctype.h>
#include <sys/param.h>

static Field take_name(Text *text)
{
    static const struct {
        Field field;
        const char *names[7]; /* ends in NULL */
    } labels[] = {
        {FIELD_INITIAL, {"initial", "start", "starting", "before", "current", "now"}},
        {FIELD_FINAL, {"final", "end", "goal", "target", "after", "desired"}},
        {FIELD_LANES, {"lanes", "lane"}},
        {FIELD_RETRIEVE, {"retrieve"}},
        {FIELD_EXITS, {"exits", "exit"}},
        {FIELD_DRIVE, {"drive"}},
        {FIELD_ACTIONS, {"actions"}},
    };
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++)
        if (take_word(text, labels[i].names) >= 0)
            return labels[i].field;
    return FIELD_COUNT;
}

/* Markdown's bold, or the quote of a spreadsheet or of a key. */
static bool take_wrapping(Text *text)
{
    const bool is_bold = text_starts_with(*text, text_of("**"));
    *text = text_from(*text, is_bold ? 2 : 0);
    return is_bold || take_any(text, "\"");
}

/* In a spreadsheet the label has a cell of its own, and the rest of its row may be blank. */
static void take_end_of_cell(Text *text)
{
    if (!take_any(text, ",;"))
        return;
    Text rest = *text;
    while (take_any(&rest, ",;\""))
        continue;
    *text = rest.size == 0 ? rest : *text;
}

Field take_label(Text *line)
{
    static const char *const nouns[] = {"state",  "garage", "position", "configuration",
                                        "layout", "board",  "grid",     "arrangement",
                                        "floor",  "order",  "pattern",  NULL};
    Text rest = text_trim(*line);
    const bool is_comment = text_starts_with_one_of(rest, "#");
    while (take_any(&rest, "# "))
        continue;
    bool is_wrapped = take_wrapping(&rest);
    if (take_word(&rest, (const char *[]){"the", NULL}) >= 0)
        skip_blanks(&rest);
    const Field field = take_name(&rest);
    if (field == FIELD_COUNT)
        return FIELD_COUNT;
    take_any(&rest, "_ ");
    take_word(&rest, nouns);
    skip_blanks(&rest);
    const bool has_number = take_digits(&rest, &(int){0});
    skip_blanks(&rest);
    is_wrapped = is_wrapped && !take_wrapping(&rest);
    const bool has_sign = take_any(&rest, ":=");
    if (is_wrapped && !take_wrapping(&rest))
        return FIELD_COUNT;
    if (has_sign)
        take_end_of_cell(&rest);
    /* "# lanes: [[0, 1]]" has been commented out, and "exit 0" is a row. */
    if ((rest.size > 0 && (is_comment || !has_sign)) || (has_number && !has_sign))
        return FIELD_COUNT;
    *line = rest;
    return field;
}

/* One label such as "Start:" may be only a board's title, and so may "Goal: free the red car". */
static bool has_labels_of_garage(Text text)
{
    enum { ENOUGH_BYTES = 256 << 10 };
    const FieldSet both = FIELDS(FIELD_INITIAL, FIELD_FINAL);
    FieldSet labels = text_starts_with_any_case(text, text_of("initial")) ? both : 0;
    text.size = MIN(text.size, ENOUGH_BYTES);
    while (text.size > 0) {
        Text value = take_any_line(&text);
        const Field label = take_label(&value);
        value = text_trim(value);
        if (label != FIELD_COUNT &&
            (value.size == 0 || !isalpha((uint8_t)value.bytes[value.size - 1]) ||
             label == FIELD_RETRIEVE))
            labels |= ONLY(label);
    }
    return (labels & both) == both || labels & FIELDS(FIELD_LANES, FIELD_RETRIEVE);
}

bool text_shows_garage(Text text, FieldSet known, FieldSet given)
{
    return known & ONLY(FIELD_INITIAL) &&
           (given & GARAGE_FIELDS || !(known & ONLY(FIELD_BOARD)) || has_labels_of_garage(text));
}

bool is_remark_on_garage(Text line)
{
    while (text_ends_with_one_of(line, ",;"))
        line.size--;
    const size_t colon = text_find(line, ':');
    return text_ends_with_one_of(line, ":") || line_is_fence(line) ||
           text_starts_with(line, text_of("sep=")) ||
           (text_starts_with(line, text_of("# ")) && colon < line.size &&
            line.bytes[colon + 1] == ' ');
}

char separator_of_spots(Text row)
{
    return first_separator(survey(text_trim(row)) | HOLDS_SPACE);
}

bool cell_spells_empty(Text cell)
{
    static const char *const spellings[] = {"0", "_", ".", "-", "null", "none", NULL};
    return text_choice(cell, spellings) >= 0;
}

bool has_word(Text line)
{
    for (size_t at = 1; at < line.size; at++)
        if (isalpha((uint8_t)line.bytes[at - 1]) && isalpha((uint8_t)line.bytes[at]))
            return true;
    return false;
}
