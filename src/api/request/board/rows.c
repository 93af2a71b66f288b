/* Finds the rows of a grid in text as people save it, among line ends of any kind, indentation,
 * Markdown fences or the other columns of a database line; and names the row that does not fit. */
#include "api/request/board/forms.h"

#include "api/request/board/margins.h"
#include "api/request/values.h"

#include <sys/param.h>

/* Skips what is blank. A row keeps its outer tabs until `settle_tabs` knows what they are. */
static bool add_row(Draft *draft, Rows *rows, Text text, size_t number)
{
    const Text trimmed = text_trim(text);
    const Text indent = text_slice(text, 0, (size_t)(trimmed.bytes - text.bytes));
    Row row = {trimmed, indent, number, survey(trimmed)};
    if (text_holds(indent, '\t') || text_holds(text_from(text, indent.size + trimmed.size), '\t'))
        row = (Row){text, indent, number, row.holds | HOLDS_OUTER_TAB};
    if (row.text.size == 0)
        return true;
    if (rows->count == MAX_LINES)
        return set_grid_size(draft, MAX_LINES, 1);
    rows->of[rows->count++] = row;
    return true;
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
    const unsigned holds = held_by(rows);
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
    const Text byte_order_mark = text_of("\uFEFF");
    if (text_starts_with(text, byte_order_mark))
        text = text_from(text, byte_order_mark.size);
    for (size_t number = 1; text.size > 0; number++)
        if (!add_row(draft, lines, take_any_line(&text), number))
            return false;
    return true;
}

/* Fences, and the line that tells Excel the separator. */
static void drop_wrapping(Rows *lines)
{
    for (int i = lines->count - 1; i >= 0 && lines->count > 1; i--)
        if (line_is_fence(text_trim(lines->of[i].text)))
            drop_row(lines, i);
    if (lines->count > 1 && lines->of[0].text.size == strlen("sep=,") &&
        text_starts_with(lines->of[0].text, text_of("sep=")))
        drop_row(lines, 0);
}

static bool is_markdown_rule(Text line)
{
    return text_starts_with_one_of(line, "|") && text_ends_with_one_of(line, "|") &&
           text_holds(line, '-') && line_is_filler(line) &&
           (text_holds(line, ':') || memmem(line.bytes, line.size, "---", 3));
}

/* Makes a spreadsheet's row of a row between bars. */
static bool bars_to_tabs(Draft *draft, Row *row)
{
    const Text inside = text_slice(row->text, 1, row->text.size - 1);
    char *bytes = pool_take(&draft->request->pool, inside.size);
    if (!bytes)
        return false;
    for (size_t at = 0; at < inside.size; at++)
        bytes[at] = (char)(inside.bytes[at] == '|' ? '\t' : inside.bytes[at]);
    row->text = (Text){bytes, inside.size};
    row->holds = HOLDS_TAB;
    return true;
}

/* A Markdown table must have a header, which people either leave blank or use for the top row. */
static bool read_markdown_table(Draft *draft, Rows *lines)
{
    int rule = 1;
    while (rule < lines->count && !is_markdown_rule(lines->of[rule].text))
        rule++;
    if (rule >= lines->count)
        return true;
    for (int i = rule - 1; i < lines->count; i++) {
        const Text text = lines->of[i].text;
        if (text.size < 2 || text.bytes[0] != '|' || !text_ends_with_one_of(text, "|") ||
            count_cells(text, '|') != count_cells(lines->of[rule].text, '|'))
            return true;
    }
    drop_row(lines, rule);
    for (int i = rule - 1; i < lines->count; i++)
        if (!bars_to_tabs(draft, &lines->of[i]))
            return false;
    const Text header = lines->of[rule - 1].text;
    const int spare_rows = lines->count - (rule - 1) - count_cells(header, '\t');
    if (spare_rows == 1 && text_trim(header).size == 0)
        drop_row(lines, rule - 1);
    draft->has_heading = spare_rows != 0 && spare_rows != 1;
    return true;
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

static bool settle_separator(Draft *draft, Rows *rows)
{
    const bool is_taken = take_exit_beside(draft, rows);
    rows->cell_separator = first_separator(held_by(rows));
    return is_taken;
}

/* Makes rows of the lines. In a table on several lines, '/' may be in an id. */
static bool arrange(Draft *draft, const Rows *lines, Rows *rows)
{
    const bool is_one_line = lines->count == 1;
    const bool is_table = separator_has_quotes(first_separator(held_by(lines)));
    rows->count = 0;
    rows->row_separator = is_one_line ? '\0' : '\n';
    for (int i = 0; i < lines->count; i++) {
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
    return settle_separator(draft, rows);
}

static bool holds_gap_mark(Text text)
{
    size_t at = 0;
    while (at < text.size && !byte_is_one_of(text.bytes[at], GAP_MARKS))
        at++;
    return at < text.size;
}

/* Trimming rows would change the board if their spaces stand for empty cells, as they may where
 * nothing else does. `text` holds the lines. */
static bool check_edges(Draft *draft, const Rows *lines, Text text)
{
    if (separator_has_quotes(first_separator(held_by(lines))))
        return true;
    for (int i = 0; i < lines->count; i++)
        if (holds_gap_mark(lines->of[i].text))
            return true;
    for (int i = 0; i < lines->count && lines->count > 1; i++) {
        const Row *line = &lines->of[i];
        const char *end = line->text.bytes + line->text.size;
        if ((end < text.bytes + text.size && *end == ' ') ||
            line->indent.size != lines->of[0].indent.size)
            return refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                          "Line %zu (%s) has spaces at its edge, and no cell is marked as empty. "
                          "Write '.' for an empty cell.",
                          line->number, quote(line->text).text);
    }
    return true;
}

static bool rows_from_text(Draft *draft, Text text, Rows *rows)
{
    Rows lines;
    if (!add_lines(draft, text, &lines))
        return false;
    drop_wrapping(&lines);
    if (!read_markdown_table(draft, &lines))
        return false;
    settle_tabs(&lines);
    return take_margins(draft, &lines) && arrange(draft, &lines, rows) &&
           check_edges(draft, &lines, text);
}

/* Trimming an array's rows would change the board if their spaces stand for empty cells: if one is
 * blank, or if one is padded on a board with no other sign of an empty cell. */
static bool check_spaces(Draft *draft, const json_t *array, const Rows *rows)
{
    bool shows_gaps = separator_has_quotes(rows->cell_separator);
    for (size_t i = 0; i < json_array_size(array); i++)
        shows_gaps = shows_gaps || holds_gap_mark(text_of_json(json_array_get(array, i)));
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

static bool rows_from_array(Draft *draft, const json_t *array, Rows *rows)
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
    return settle_separator(draft, rows) && check_spaces(draft, array, rows);
}

static Sentence row_name(const Draft *draft, const Rows *rows, int index)
{
    const Row *row = &rows->of[index];
    const Sentence text = quote(text_trim(row->text));
    if (draft->board->form == FORM_ROWS)
        return say("row %zu (%s)", row->number, text.text);
    if (rows->row_separator == '/')
        return say("row %d (%s)", index, text.text);
    return say("line %zu (%s)", row->number, text.text);
}

static const char *separator_name(char separator)
{
    switch (separator) {
    case '\t':
        return "tabs";
    case ';':
        return "semicolons";
    case ',':
        return "commas";
    case ' ':
        return "spaces";
    default:
        return "no separator";
    }
}

/* The first of the rows that are like most others, and the first that is unlike those. */
static void find_odd_row(const int *traits, int count, int *usual, int *odd)
{
    *usual = most_usual(traits, count);
    for (*odd = 0; *odd < count && traits[*odd] == traits[*usual];)
        ++*odd;
}

static bool refuse_uneven_rows(Draft *draft, const Rows *rows)
{
    int separators[LOT_MAX_SIDE] = {0};
    int widths[LOT_MAX_SIDE] = {0};
    for (int i = 0; i < rows->count; i++) {
        separators[i] = (uint8_t)first_separator(rows->of[i].holds);
        widths[i] = count_cells(rows->of[i].text, rows->cell_separator);
    }
    int usual = 0;
    int odd = 0;
    find_odd_row(separators, rows->count, &usual, &odd);
    const bool is_mixed = odd < rows->count;
    if (!is_mixed)
        find_odd_row(widths, rows->count, &usual, &odd);

    const Sentence difference =
        is_mixed ? say("has %s but %s has %s. Part the cells of every row in the same way",
                       separator_name((char)separators[odd]), row_name(draft, rows, usual).text,
                       separator_name((char)separators[usual]))
                 : say("has %s but %s has %d. Give every row the same width%s",
                       count_of(widths[odd], "cell").text, row_name(draft, rows, usual).text,
                       widths[usual], rows->cell_separator ? " and one kind of separator" : "");
    const Place place = draft->board->form == FORM_ROWS
                            ? place_item(&draft->place, rows->of[odd].number)
                            : draft->place;
    request_refuse(
        draft->request, PROBLEM_INVALID_BOARD, &place,
        "In the board, %s %s, write '.' for an empty cell, and remove what is not a row.",
        row_name(draft, rows, odd).text, difference.text);
    return mark_odd_row(draft, odd);
}

static bool copy_row(Draft *draft, int row, const Text *cells, int count)
{
    Board *board = draft->board;
    const bool has_quotes = separator_has_quotes(board->cell_separator);
    for (int col = count; col < board->lot.cols; col++)
        board->ground[row][col] = id_of(text_of(""));
    for (int col = 0; col < MIN(count, board->lot.cols); col++) {
        board->ground[row][col] = id_of(cells[col]);
        if (has_quotes && !unquote(&board->ground[row][col].text, &draft->request->pool))
            return false;
    }
    return true;
}

static bool read_square(Draft *draft, const Rows *rows)
{
    Text cells[MAX_GRID_CELLS];
    const int count = split_cells(rows->of[0].text, rows->cell_separator, cells, MAX_GRID_CELLS);
    const int side = side_of_square(count);
    if (!set_grid_size(draft, (size_t)side, (size_t)side))
        return false;
    if (side * side != count)
        return refuse(
            draft->request, PROBLEM_INVALID_BOARD, &draft->place,
            "The board is one line (%s) of %s, which do not make a square. Put '/' or "
            "a line break between its rows.%s",
            quote(rows->of[0].text).text, count_of(count, "cell").text,
            draft->request->call->is_command_line
                ? ""
                : " With curl, --data-binary @FILE keeps line breaks and -d @FILE drops them.");
    for (int row = 0; row < side; row++)
        if (!copy_row(draft, row, &cells[(ptrdiff_t)row * side], side))
            return false;
    return true;
}

static bool read_rectangle(Draft *draft, const Rows *rows)
{
    const int count = rows->count;
    if (count == 0 || count > LOT_MAX_SIDE)
        return set_grid_size(draft, (size_t)count, 1);
    Text cells[LOT_MAX_SIDE];
    int widest = 0;
    bool is_even = true;
    draft->rows_end_in_separator = true;
    for (int row = 0; row < count; row++) {
        draft->rows_end_in_separator &=
            text_ends_with(rows->of[row].text, (Text){&rows->cell_separator, 1});
        const int width = count_cells(rows->of[row].text, rows->cell_separator);
        is_even = is_even && (row == 0 || width == widest);
        widest = MAX(widest, width);
    }
    if (!set_grid_size(draft, (size_t)count,
                       (size_t)(is_even ? widest : MIN(widest, LOT_MAX_SIDE))))
        return false;
    for (int row = 0; row < count; row++)
        if (!copy_row(draft, row, cells,
                      split_cells(rows->of[row].text, rows->cell_separator, cells, LOT_MAX_SIDE)))
            return false;
    return is_even || refuse_uneven_rows(draft, rows);
}

bool read_text_cells(Draft *draft, const Value *board)
{
    const bool is_array = json_is_array(board->json);
    Rows rows; /* too large to clear */
    rows.cell_separator = rows.row_separator = '\0';
    draft->board->form = is_array ? FORM_ROWS : FORM_TEXT;
    if (!(is_array ? rows_from_array(draft, board->json, &rows)
                   : rows_from_text(draft, board->id.text, &rows)))
        return false;
    draft->board->cell_separator = rows.cell_separator;
    draft->board->row_separator = rows.row_separator;
    const bool is_one_line = !rows.row_separator && rows.count > 0;
    return is_one_line ? read_square(draft, &rows) : read_rectangle(draft, &rows);
}
