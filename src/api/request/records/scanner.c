#include "api/request/records/scanner.h"

#include "api/request/document.h"
#include "api/request/line.h"

#include <ctype.h>

const char *const table_fields[TABLE_FIELD_COUNT] = {"board", "id",     "target", "goal",
                                                     "exit",  "metric", "actions"};

bool may_be_board(Text line)
{
    return line_is_board(line) || line_holds_whole_cars(line);
}

/* They are boards if each holds whole cars, or, where a few are mistyped, if most have a pair of
 * one letter: a target. */
bool are_small_boards(const Text *lines, int count)
{
    int whole = 0;
    while (whole < count && line_holds_whole_cars(lines[whole]))
        whole++;
    if (whole == count)
        return count > 0;
    uint8_t lines_with[UINT8_MAX + 1] = {0};
    for (int i = 0; i < count; i++) {
        const Text line = lines[i];
        const int cells = count_cells(line, separator_of(line));
        if ((cells != 9 && cells != 16 && cells != 25) || line.size >= (size_t)2 * cells)
            continue;
        uint8_t cells_with[UINT8_MAX + 1] = {0};
        for (size_t at = 0; at < line.size; at++) {
            const uint8_t byte = line.bytes[at];
            const bool is_id = (isalpha(byte) || byte == '*') && byte != 'o' && byte != 'x';
            if (is_id && ++cells_with[byte] == 2 && ++lines_with[byte] >= 2 &&
                2 * lines_with[byte] >= count)
                return true;
        }
    }
    return false;
}

/* A string ends with its line, so that one broken record spoils no other. */
static size_t string_size(Text text, char ending)
{
    size_t size = 1;
    while (size < text.size && text.bytes[size] != text.bytes[0] && text.bytes[size] != ending)
        size += text.bytes[size] == '\\' && size + 1 < text.size ? 2 : 1;
    return size + (size < text.size && text.bytes[size] != ending);
}

size_t follow_brackets(Text text, char ending, size_t *depth)
{
    size_t at = 0;
    while (at < text.size) {
        const Text rest = text_from(text, at);
        if (*depth == 0 && text_starts_with_one_of(rest, ",])}"))
            break;
        const char byte = rest.bytes[0];
        *depth += (byte == '[' || byte == '(' || byte == '{');
        *depth -= (byte == ']' || byte == ')' || byte == '}');
        at += byte == '"' || byte == '\'' ? string_size(rest, ending)
              : python_is_comment(rest)   ? text_find(rest, ending)
                                          : 1;
    }
    return at;
}

Text string_at(Text text, char ending)
{
    const size_t size = text_starts_with_one_of(text, "\"'") ? string_size(text, ending) : 0;
    return size >= 2 ? text_slice(text, 1, size - 1) : text_of("");
}

bool stands_alone(Text line)
{
    if (text_starts_with_one_of(line, "{"))
        return true;
    if (!text_starts_with_one_of(line, "[(") || document_opener(line) != '[')
        return line_is_board(line);
    /* Arrays of bare numbers may be the rows of a grid. */
    const Text inside = text_from(line, 1);
    return !text_ends_with_one_of(line, "])") || text_holds(inside, '[') ||
           text_holds(inside, '(') || string_at(text_trim(inside), '\n').size > 3;
}

bool is_comment(Text line)
{
    return python_is_comment(line) && !may_be_board(line) && !line_option(line);
}

bool has_odd_quotes(Text line)
{
    bool is_odd = false;
    for (size_t i = 0; i < line.size; i++)
        is_odd ^= line.bytes[i] == '"';
    return is_odd;
}

/* Without them, "Board" or "Board, level 3" is only the title of a grid. */
static bool has_boards_below(Scanner *scanner, char separator, int column, int columns)
{
    enum { MOST_TRIED = 4, SMALLEST_BOARD = sizeof "AA./..." - 1 };
    Scanner ahead = *scanner;
    bool is_found = false;
    for (int i = 0; i < MOST_TRIED && !is_found; i++) {
        Text cells[MAX_COLUMNS];
        const Scanner before = ahead;
        take_line(&ahead);
        const int count = split_cells(text_since(&before, &ahead), separator, cells, MAX_COLUMNS);
        const Text cell = column < count ? cells[column] : text_of("");
        is_found = line_is_board(cell) ||
                   (text_starts_with_one_of(cell, "\"") && has_odd_quotes(cell)) ||
                   (separator != ' ' && count == columns && cell.size >= SMALLEST_BOARD);
    }
    scanner->is_starved = ahead.is_starved;
    return is_found;
}

bool enter_table(Scanner *scanner, Text line)
{
    Text cells[MAX_COLUMNS];
    const char separator = separator_in_table(text_trim(line));
    const int count = split_cells(line, separator ? separator : ',', cells, MAX_COLUMNS);
    if (count > MAX_COLUMNS || find_column(cells, count, "board") < 0)
        return false;
    Table table = {.separator = (char)(separator ? separator : ' ')};
    if (!has_boards_below(scanner, table.separator, find_column(cells, count, "board"), count))
        return false;
    for (int i = 0; i < TABLE_FIELD_COUNT; i++) {
        int column = find_column(cells, count, table_fields[i]);
        if (column < 0 && strcmp(table_fields[i], "id") == 0)
            column = find_column(cells, count, "name");
        table.columns[i] = (int8_t)column;
    }
    scanner->at.layout = LAYOUT_TABLE;
    scanner->at.table = table;
    return true;
}
