#include "api/request/board/rows.h"

#include "api/request/line.h"
#include "api/request/value.h"

char row_separator_of(const Row *row)
{
    return first_separator(row->holds);
}

static unsigned held_by(const Rows *rows, int first)
{
    unsigned holds = 0;
    for (int i = first; i < rows->count; i++)
        holds |= rows->of[i].holds;
    return holds;
}

/* Skips what is blank. A row keeps its outer tabs until `settle_tabs` knows what they are. */
static bool add_row(Draft *draft, Rows *rows, Text text, size_t number)
{
    const Text trimmed = text_trim(text);
    Row row = {trimmed, number, survey(trimmed)};
    const size_t indent = (size_t)(trimmed.bytes - text.bytes);
    if (text_holds(text_slice(text, 0, indent), '\t') ||
        text_holds(text_from(text, indent + trimmed.size), '\t'))
        row = (Row){text, number, row.holds | HOLDS_OUTER_TAB};
    if (row.text.size == 0)
        return true;
    if (rows->count == MAX_LINES)
        return set_grid_size(draft, MAX_LINES, 1);
    rows->of[rows->count++] = row;
    return true;
}

static void drop_row(Rows *rows, int index)
{
    rows->count--;
    memmove(&rows->of[index], &rows->of[index + 1], (size_t)(rows->count - index) * sizeof(Row));
}

/* Whether the row could be one cell of a vertical car, or a wall or a mark. */
static bool could_be_one_cell(const Rows *rows, int index)
{
    const Text text = text_trim(rows->of[index].text);
    return text.size <= 1 ||
           (index > 0 && text_equals(text, text_trim(rows->of[index - 1].text))) ||
           (index + 1 < rows->count && text_equals(text, text_trim(rows->of[index + 1].text)));
}

/* Tabs that are only ever at the ends of rows are padding, unless the board makes sense as a
 * table with at most one thing in each row. */
static void settle_tabs(Rows *rows)
{
    const unsigned holds = held_by(rows, 0);
    if (!(holds & HOLDS_OUTER_TAB))
        return;
    bool is_padding = false;
    for (int i = 0; i < rows->count && !(holds & HOLDS_TAB); i++)
        is_padding = is_padding || !could_be_one_cell(rows, i);
    for (int i = rows->count - 1; i >= 0; i--) {
        Row *row = &rows->of[i];
        if (is_padding && (row->text = text_trim(row->text)).size == 0)
            drop_row(rows, i);
        else if (!is_padding && row->holds & HOLDS_OUTER_TAB)
            row->holds |= HOLDS_TAB;
    }
}

static bool add_lines(Draft *draft, Text text, Rows *lines)
{
    lines->count = 0;
    for (size_t number = 1, start = 0, end = 0; start < text.size; number++, start = ++end) {
        while (end < text.size && text.bytes[end] != '\n' && text.bytes[end] != '\r')
            end++;
        if (!add_row(draft, lines, text_slice(text, start, end), number))
            return false;
        end += text_starts_with(text_from(text, end), text_of("\r\n"));
    }
    return true;
}

/* Markdown's fences, and the line that tells Excel the separator. */
static void drop_wrapping(Rows *lines)
{
    const Text fence = text_of("```");
    if (lines->count > 2 && text_starts_with(text_trim(lines->of[0].text), fence) &&
        text_equals(text_trim(lines->of[lines->count - 1].text), fence)) {
        lines->count--;
        drop_row(lines, 0);
    }
    if (lines->count > 1 && lines->of[0].text.size == strlen("sep=,") &&
        text_starts_with(lines->of[0].text, text_of("sep=")))
        drop_row(lines, 0);
}

bool is_database(Text text)
{
    text = text_trim(text);
    Text first = text_trim(text_slice(text, 0, text_find(text, '\n')));
    return first.size < text.size && unwrap_database_line(&first);
}

static bool add_between_slashes(Draft *draft, Rows *rows, Row line)
{
    for (Text rest = line.text;;) {
        const size_t slash = text_find(rest, '/');
        if (!add_row(draft, rows, text_slice(rest, 0, slash), line.number))
            return false;
        if (slash == rest.size)
            return true;
        rest = text_from(rest, slash + 1);
    }
}

/* Makes rows of the lines from `first` on. In a table on several lines, '/' may be in an id. */
static bool arrange(Draft *draft, const Rows *lines, int first, Rows *rows)
{
    const bool is_one_line = lines->count - first == 1;
    const bool is_table = separator_has_quotes(first_separator(held_by(lines, first)));
    rows->count = 0;
    rows->row_separator = is_one_line ? '\0' : '\n';
    for (int i = first; i < lines->count; i++) {
        Row line = lines->of[i];
        if (is_one_line && line.holds && unwrap_database_line(&line.text))
            line.holds = survey(line.text);
        if (is_one_line || !is_table)
            line.text = without_quotes(line.text);
        if (line.holds & HOLDS_SLASH && (is_one_line || !is_table)) {
            rows->row_separator = is_one_line ? '/' : '\n';
            if (!add_between_slashes(draft, rows, line))
                return false;
        } else if (rows->count < MAX_LINES) {
            rows->of[rows->count++] = line;
        }
    }
    settle_tabs(rows);
    rows->cell_separator = first_separator(held_by(rows, 0));
    return true;
}

static int width_of(Text row, char separator)
{
    Text cells[LOT_MAX_SIDE];
    return split_cells(row, separator, cells, LOT_MAX_SIDE);
}

bool rows_from_text(Draft *draft, Text text, Rows *rows)
{
    Rows lines;
    if (!add_lines(draft, text, &lines))
        return false;
    drop_wrapping(&lines);
    settle_tabs(&lines);
    /* A first line with the only spaces is a title, unless it is as wide as a row. */
    if (lines.count > 1 && lines.of[0].holds & ~held_by(&lines, 1) & HOLDS_SPACE) {
        if (!arrange(draft, &lines, 1, rows))
            return false;
        const int width = width_of(lines.of[0].text, rows->cell_separator);
        if (rows->count == 0 || width > LOT_MAX_SIDE ||
            width != width_of(rows->of[0].text, rows->cell_separator))
            return true;
    }
    return arrange(draft, &lines, 0, rows);
}

/* Trimming an array's rows would change the board if their spaces stand for empty cells: if one is
 * blank, or if one is padded on a board with no other sign of an empty cell. */
static bool check_spaces(Draft *draft, const json_t *array, const Rows *rows)
{
    bool shows_gaps = separator_has_quotes(rows->cell_separator);
    for (size_t i = 0; i < json_array_size(array); i++)
        shows_gaps = shows_gaps || strpbrk(json_string_value(json_array_get(array, i)), "._-0o");
    for (size_t i = 0; i < json_array_size(array); i++) {
        const Text row = text_of_json(json_array_get(array, i));
        const bool is_dropped = i >= (size_t)rows->count || rows->of[i].number != i;
        const Place place = place_item(&draft->place, i);
        if (is_dropped || (!shows_gaps && (row.bytes[0] == ' ' || row.bytes[row.size - 1] == ' ')))
            return refuse(draft->request, PROBLEM_INVALID_BOARD, &place,
                          "Row %zu (%s) %s. Write '.' for an empty cell, and leave out what is "
                          "not a row.",
                          i, quote(row).text, is_dropped ? "is blank" : "has spaces at its edge");
    }
    return true;
}

bool rows_from_array(Draft *draft, const json_t *array, Rows *rows)
{
    rows->count = 0;
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *row = json_array_get(array, i);
        const Place place = place_item(&draft->place, i);
        if (!json_is_string(row))
            return refuse_value(draft->request, row, &place,
                                "a row: every row a string, or every row an array of ids");
        if (!add_row(draft, rows, text_of_json(row), i))
            return false;
    }
    settle_tabs(rows);
    rows->row_separator = '\n';
    rows->cell_separator = first_separator(held_by(rows, 0));
    return check_spaces(draft, array, rows);
}
