#include "api/request/board/split.h"

/* The size of the quoted field that the text starts with, or 0. A quote inside it is doubled. */
static size_t quoted_size(Text text)
{
    if (text.size == 0 || text.bytes[0] != '"')
        return 0;
    for (size_t at = 1; at < text.size; at++)
        if (text.bytes[at] == '"' && (++at == text.size || text.bytes[at] != '"'))
            return at;
    return 0;
}

static size_t field_size(Text rest, char separator)
{
    size_t start = 0;
    while (start < rest.size && rest.bytes[start] == ' ')
        start++;
    /* A quote that stands alone is an id, not the start of a quoted field. */
    const bool is_alone = start + 1 < rest.size && rest.bytes[start + 1] == separator;
    const size_t after_quotes = start + (is_alone ? 0 : quoted_size(text_from(rest, start)));
    return after_quotes + text_find(text_from(rest, after_quotes), separator);
}

static int split_fields(Text row, char separator, Text *cells, int room)
{
    for (int count = 0; count < room;) {
        const size_t size = field_size(row, separator);
        cells[count++] = text_trim(text_slice(row, 0, size));
        if (size == row.size)
            return count;
        row = text_from(row, size + 1);
    }
    return room + 1;
}

int split_cells(Text row, char separator, Text *cells, int room)
{
    if (separator_has_quotes(separator))
        return split_fields(row, separator, cells, room);
    int count = 0;
    bool is_in_word = false;
    for (size_t at = 0, start = 0; at < row.size; start = at) {
        const bool is_plain = is_visible_ascii(row.bytes[at]);
        if (is_plain)
            at++;
        else
            text_next(row, &at);
        if (!is_plain && text_space_size(text_from(row, start)) > 0) {
            is_in_word = false;
        } else if (is_in_word) {
            cells[count - 1].size += at - start;
        } else if (count < room) {
            cells[count++] = text_slice(row, start, at);
            is_in_word = separator == ' ';
        } else {
            return room + 1;
        }
    }
    return count;
}

bool unquote(Text *cell, Pool *pool)
{
    if (cell->size < 2 || quoted_size(*cell) != cell->size)
        return true;
    char *bytes = pool_take(pool, cell->size);
    if (!bytes)
        return false;
    size_t size = 0;
    for (size_t at = 1; at < cell->size - 1; at += cell->bytes[at] == '"' ? 2 : 1)
        bytes[size++] = cell->bytes[at];
    *cell = text_trim((Text){bytes, size});
    return true;
}
