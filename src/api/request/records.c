#include "api/request/records.h"

#include "api/request/document.h"
#include "api/request/line.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/param.h>

const char *const table_fields[TABLE_FIELD_COUNT] = {"board", "id",     "target", "goal",
                                                     "exit",  "metric", "actions"};

/* Reads ahead of the records. What it finds counts only if it has not run into the end of a text
 * that has more to come. */
typedef struct {
    Records at;
    bool is_starved;
} Scanner;

static bool is_at_end(Scanner *scanner)
{
    scanner->is_starved |= scanner->at.text.size == 0 && scanner->at.has_more;
    return scanner->at.text.size == 0;
}

static void skip_bytes(Scanner *scanner, size_t size)
{
    for (size_t i = 0; i < size; i++)
        scanner->at.line += scanner->at.text.bytes[i] == scanner->at.ending;
    scanner->at.text = text_from(scanner->at.text, size);
}

/* Trimmed; empty at the end. A run of empty lines is taken as one. */
static Text take_line(Scanner *scanner)
{
    const Text text = scanner->at.text;
    const size_t end = text_find(text, scanner->at.ending);
    scanner->is_starved |= end == text.size && scanner->at.has_more;
    scanner->at.text = text_from(text, end + (end < text.size));
    scanner->at.line++;
    for (; end == 0 && text_starts_with(scanner->at.text, text_slice(text, 0, 1));
         scanner->at.line++)
        scanner->at.text = text_from(scanner->at.text, 1);
    return text_trim(text_slice(text, 0, end));
}

static Text peek_line(Scanner *scanner)
{
    Scanner ahead = *scanner;
    const Text line = take_line(&ahead);
    scanner->is_starved = ahead.is_starved;
    return line;
}

static Text text_since(const Scanner *start, const Scanner *now)
{
    Text text = text_slice(start->at.text, 0, start->at.text.size - now->at.text.size);
    text.size -= text.size > 0 && text.bytes[text.size - 1] == now->at.ending;
    return text;
}

static bool may_be_board(Text line)
{
    return line_is_board(line) || line_holds_whole_cars(line);
}

/* Lines of 9, 16 or 25 cells may be small boards or the rows of a large one. They are boards if
 * each holds whole cars, or, where a few are mistyped, if most have a pair of one letter: a target.
 */
static bool are_small_boards(const Text *lines, int count)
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

/* JSON and Python. A string ends with its line, so that one broken record spoils no other. */

static size_t string_size(Text text, char ending)
{
    size_t size = 1;
    while (size < text.size && text.bytes[size] != text.bytes[0] && text.bytes[size] != ending)
        size += text.bytes[size] == '\\' && size + 1 < text.size ? 2 : 1;
    return size + (size < text.size && text.bytes[size] != ending);
}

/* Follows brackets from `*depth`, to the end or to a comma or closing bracket at depth 0. */
static size_t follow_brackets(Text text, char ending, size_t *depth)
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

/* Takes the rest of an object or array that is spread over lines. */
static void take_rest_of_document(Scanner *scanner, Text line)
{
    const bool is_object = line.bytes[0] == '{';
    if (is_object && text_ends_with_one_of(line, "}"))
        return;
    size_t depth = 0;
    for (;;) {
        follow_brackets(line, scanner->at.ending, &depth);
        if (depth == 0 || is_at_end(scanner))
            return;
        const Text next = peek_line(scanner);
        const bool goes_on = line.size == 0 || text_ends_with_one_of(line, "{[(,:") ||
                             text_holds(line, '#') || text_starts_with_one_of(next, "}]),");
        /* A line that was cut short must not swallow the record after it. */
        if (!goes_on || (is_object && depth == 1 && text_starts_with_one_of(next, "{")) ||
            (is_object && scanner->at.text.bytes[0] == '{') ||
            (!text_starts_with_one_of(next, "\"'[({") && may_be_board(next)))
            return;
        line = take_line(scanner);
    }
}

static Text string_at(Text text, char ending)
{
    const size_t size = text_starts_with_one_of(text, "\"'") ? string_size(text, ending) : 0;
    return size >= 2 ? text_slice(text, 1, size - 1) : text_of("");
}

static bool holds_word(Text text, const char *word)
{
    for (; text.size > 0; text = text_from(text, 1))
        if (text_starts_with(text, text_of(word)))
            return true;
    return false;
}

/* Whether an array that starts with this item holds puzzles, and not the parts of one. */
static bool is_puzzle(Text item, char ending)
{
    enum { SHORTEST_ROW = 3 };
    if (text_starts_with_one_of(item, "{"))
        return !holds_word(item, "orientation") || holds_word(item, "cars");
    if (!text_starts_with_one_of(item, "[(")) {
        const Text string = string_at(item, ending);
        return holds_word(string, "\\n") || line_is_board(string);
    }
    const Text inside = text_trim(text_from(item, 1));
    const Text string = string_at(inside, ending);
    if (string.size < SHORTEST_ROW)
        return text_starts_with_one_of(inside, "[({");
    const Text next = text_trim(text_from(inside, string.size + 2));
    const Text second = string_at(text_trim(text_from(next, next.size > 0)), ending);
    /* Two strings of one length are the rows of a board, unless they look like ids of cells. */
    return second.size == string.size &&
           (text_holds(item, '.') ? !holds_word(item, "\".\"") && !holds_word(item, "'.'")
                                  : string.size > 4 && !text_equals(string, second));
}

static Text take_item(Scanner *scanner)
{
    for (size_t size = 1; size > 0; skip_bytes(scanner, size)) {
        const Text rest = scanner->at.text;
        size = python_is_comment(rest)              ? text_find(rest, scanner->at.ending)
               : text_starts_with_one_of(rest, ",") ? 1
                                                    : text_space_size(rest);
    }
    size_t depth = 0;
    const Text rest = scanner->at.text;
    const size_t size = follow_brackets(rest, scanner->at.ending, &depth);
    scanner->is_starved |= size == rest.size && scanner->at.has_more;
    return text_slice(rest, 0, size);
}

static bool take_from_array(Scanner *scanner, BatchRecord *record)
{
    const Text item = take_item(scanner);
    *record = (BatchRecord){text_trim(item), scanner->at.line, {0}};
    skip_bytes(scanner, item.size);
    if (item.size == 0 && !is_at_end(scanner)) {
        skip_bytes(scanner, 1);
        scanner->at.layout = LAYOUT_LINES;
    }
    return item.size > 0;
}

static bool lists_small_boards(Scanner *scanner)
{
    Text strings[LOT_MAX_SIDE];
    int count = 0;
    while (count < LOT_MAX_SIDE) {
        const Text item = take_item(scanner);
        skip_bytes(scanner, item.size);
        strings[count] = string_at(item, scanner->at.ending);
        if (strings[count].size == 0 || is_at_end(scanner))
            break;
        count++;
    }
    return are_small_boards(strings, count);
}

/* Steps into the array that starts here, if it is one of puzzles. */
static bool enter_array(Scanner *scanner)
{
    enum { ENOUGH_TO_TELL = 512 };
    Scanner inside = *scanner;
    const Text line = peek_line(scanner);
    const Text opened = text_trim(text_from(line, python_assignment_size(line)));
    skip_bytes(&inside, (size_t)(opened.bytes + 1 - inside.at.text.bytes));
    Scanner ahead = inside;
    if (ahead.at.text.size > ENOUGH_TO_TELL) {
        ahead.at.text.size = ENOUGH_TO_TELL;
        ahead.at.has_more = false;
    }
    const bool is_list =
        is_puzzle(take_item(&ahead), inside.at.ending) || lists_small_boards(&ahead);
    if (is_list) {
        *scanner = inside;
        scanner->at.layout = LAYOUT_ARRAY;
    }
    scanner->is_starved |= ahead.is_starved;
    return is_list;
}

/* Tables. */

static bool has_odd_quotes(Text line)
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
        Text cells[TABLE_MAX_COLUMNS];
        const Scanner before = ahead;
        take_line(&ahead);
        const int count =
            split_cells(text_since(&before, &ahead), separator, cells, TABLE_MAX_COLUMNS);
        const Text cell = column < count ? cells[column] : text_of("");
        is_found = line_is_board(cell) ||
                   (text_starts_with_one_of(cell, "\"") && has_odd_quotes(cell)) ||
                   (separator != ' ' && count == columns && cell.size >= SMALLEST_BOARD);
    }
    scanner->is_starved = ahead.is_starved;
    return is_found;
}

/* Whether the line that was just taken heads a table. If so, the table is entered. */
static bool enter_table(Scanner *scanner, Text line)
{
    Text cells[TABLE_MAX_COLUMNS];
    const char separator = separator_of(text_trim(line));
    const int count = split_cells(line, separator ? separator : ',', cells, TABLE_MAX_COLUMNS);
    if (count > TABLE_MAX_COLUMNS || find_column(cells, count, "board") < 0)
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

static bool take_from_table(Scanner *scanner, BatchRecord *record)
{
    const Scanner start = *scanner;
    Text line = take_line(scanner);
    if (has_odd_quotes(line) && separator_has_quotes(scanner->at.table.separator)) {
        /* A quoted cell may hold a grid's lines. A stray quote costs only its own. */
        Scanner ahead = *scanner;
        bool is_open = true;
        for (int i = 0; i < MAX_LINES && is_open; i++)
            is_open = !has_odd_quotes(take_line(&ahead));
        scanner->is_starved = ahead.is_starved;
        if (!is_open)
            *scanner = ahead;
    }
    *record = (BatchRecord){text_since(&start, scanner), start.at.line, start.at.table};
    if (python_is_comment(line) &&
        (text_starts_with(line, text_of("# ")) ||
         !(text_holds(line, scanner->at.table.separator) || line_is_board(line))))
        return false;
    while (text_starts_with_one_of(line, ",;"))
        line = text_from(line, 1);
    return line.size > 0;
}

/* Lines. */

static bool stands_alone(Text line)
{
    if (text_starts_with_one_of(line, "{"))
        return true;
    if (!text_starts_with_one_of(line, "[(") || document_opener(line) != '[')
        return line_is_board(line);
    /* Arrays of bare numbers may be the rows of a grid, or the two lines of a garage. */
    const Text inside = text_from(line, 1);
    return !text_ends_with_one_of(line, "])") || text_holds(inside, '[') ||
           text_holds(inside, '(') || string_at(text_trim(inside), '\n').size > 3;
}

static bool is_comment(Text line)
{
    return python_is_comment(line) && !may_be_board(line);
}

/* A run of lines that may be one puzzle. */
typedef struct {
    int count;
    Text of[MAX_LINES];
    int paragraph_size; /* the lines since the last blank one */
    bool ends_in_blank;
    bool has_content; /* besides comments */
    size_t depth;     /* of brackets, as after `lot = (` */
    int rows, width;  /* of the latest run of lines that are about as wide as each other */
    bool has_several_rows;
    Text header; /* of a table of cars, if this is one */
} Block;

static void add_to_block(Block *block, Text line)
{
    block->of[block->count++] = line;
    block->paragraph_size = block->ends_in_blank ? 1 : block->paragraph_size + 1;
    block->ends_in_blank = false;
    block->has_content = block->has_content || !is_comment(line);
    if (block->depth > 0 || text_holds(line, '=') || text_holds(line, ':'))
        follow_brackets(line, '\n', &block->depth);
    if (block->header.size == 0 && is_header_of_cars(line))
        block->header = line;

    const int cells = count_cells(line, separator_of(line));
    const bool is_margin =
        cells < 2 || (cells == 2 && isdigit((uint8_t)line.bytes[0]) && block->rows < 2) ||
        (text_starts_with(line, text_of("# ")) && !text_ends_with_one_of(line, "#."));
    if (is_margin)
        return;
    if (abs(cells - block->width) > 1) {
        block->rows = 0;
        block->width = cells;
    }
    block->has_several_rows = ++block->rows >= 2 || block->has_several_rows;
}

static bool is_like(Text line, Text other)
{
    const char separator = separator_of(other);
    return separator_of(line) == separator &&
           count_cells(line, separator) == count_cells(other, separator);
}

/* Whether the blank line before these lines is a stray one: they make the grid a square, and name
 * none of its cars again but those that reach down across it. */
static bool completes_square(const Block *block, Scanner below, bool *is_starved)
{
    if (!block->ends_in_blank || block->rows >= block->width || block->width > LOT_MAX_SIDE)
        return false;
    const Text last = block->of[block->count - 1];
    bool is_above[UINT8_MAX + 1] = {0};
    for (int i = block->count - block->rows; i < block->count; i++)
        for (size_t at = 0; at < block->of[i].size; at++)
            is_above[(uint8_t)block->of[i].bytes[at]] = true;
    for (const char *mark = "._-0ox#|\",; \t"; *mark; mark++)
        is_above[(uint8_t)*mark] = false;
    bool fits = true;
    for (int row = block->rows; row < block->width && fits; row++) {
        const Text line = take_line(&below);
        fits = abs(count_cells(line, separator_of(last)) - block->width) <= 1 && line.size > 0;
        for (size_t at = 0; at < line.size && fits; at++) {
            const char byte = line.bytes[at];
            fits = !is_above[(uint8_t)byte] || (at < last.size && text_find(last, byte) == at &&
                                                !text_holds(text_from(last, at + 1), byte));
        }
    }
    fits = fits && !is_like(take_line(&below), last);
    *is_starved |= below.is_starved;
    return fits;
}

/* A blank line ends a grid, but not its heading, nor a row of a file that is double-spaced. So does
 * a title or a comment, once the grid is as high as it is wide. */
static bool begins_another(const Block *block, Text line)
{
    if (block->count == 0 || block->depth > 0 || text_starts_with_any_case(line, text_of("final")))
        return false;
    const Text last = block->of[block->count - 1];
    if (text_ends_with_one_of(last, ":"))
        return false;
    if (block->ends_in_blank)
        return block->has_several_rows && block->paragraph_size >= 2;
    return block->rows >= MAX(3, block->width) &&
           (text_starts_with_one_of(line, "#") || survey(line) & ~survey(last) & HOLDS_SPACE ||
            text_ends_with_one_of(line, ":")) &&
           line_is_remark(line, last, last, text_of(""));
}

/* Takes the lines of one puzzle. If they turn out to be a record each, or to lead up to a table, it
 * notes that and returns false. */
static bool take_block(Scanner *scanner, BatchRecord *record)
{
    const Scanner start = *scanner;
    Scanner ahead = start;
    Block block = {0};
    bool meets_list = false;
    while (!meets_list && !is_at_end(&ahead)) {
        const Scanner before = ahead;
        const Text line = take_line(&ahead);
        if (line.size == 0 || text_starts_with(line, text_of("```"))) {
            block.ends_in_blank = true;
            continue;
        }
        /* A table of cars goes on for as long as its lines are like its header. */
        const bool is_in_table = block.header.size > 0 && is_like(line, block.header);
        if (block.header.size > 0 && is_header_of_cars(line))
            break;
        if (!is_in_table && begins_another(&block, line)) {
            if (!completes_square(&block, before, &ahead.is_starved))
                break;
            block.ends_in_blank = false;
        }
        if (enter_table(&ahead, text_since(&before, &ahead))) {
            *scanner = ahead;
            return false;
        }
        meets_list =
            block.count == MAX_LINES || (block.depth == 0 && !is_in_table && stands_alone(line));
        if (!meets_list) {
            add_to_block(&block, line);
            *scanner = ahead;
        }
    }
    const bool is_listed = meets_list || are_small_boards(block.of, block.count) ||
                           (!block.has_content && block.count < 3);
    if (is_listed) {
        *scanner = start;
        scanner->at.listed_until = ahead.at.line;
    }
    scanner->is_starved |= ahead.is_starved;
    *record = (BatchRecord){text_since(&start, scanner), start.at.line, {0}};
    return !is_listed;
}

/* Whether a line that begins with '#' is not the first row of a grid. */
static bool is_sure_comment(Scanner *scanner, Text line)
{
    Scanner ahead = *scanner;
    Text next = text_of("");
    for (int i = 0; i < MAX_LINES && next.size == 0 && !is_at_end(&ahead); i++)
        next = take_line(&ahead);
    scanner->is_starved = ahead.is_starved;
    return line.bytes[0] != '#' || next.size == 0 || line_is_remark(line, next, text_of(""), next);
}

static bool take_from_lines(Scanner *scanner, BatchRecord *record)
{
    const Scanner start = *scanner;
    const Text line = take_line(scanner);
    const bool is_listed = start.at.line < start.at.listed_until;
    if (line.size == 0 || (is_comment(line) && (is_listed || is_sure_comment(scanner, line))))
        return false;

    const bool may_be_document = !is_listed || text_starts_with_one_of(line, "[({");
    const int opener = line.bytes[0] == '{' ? '{' : may_be_document ? document_opener(line) : 0;
    Scanner again = {start.at, scanner->is_starved};
    if (opener == '[' && enter_array(&again)) {
        *scanner = again;
        return false;
    }
    if (!is_listed && !stands_alone(line)) {
        *scanner = again;
        return take_block(scanner, record);
    }
    scanner->is_starved |= again.is_starved;
    if (opener)
        take_rest_of_document(scanner, line);
    /* The line that follows directly is a record too, so a list is judged only once. */
    scanner->at.listed_until = MAX(scanner->at.listed_until, scanner->at.line + 1);
    *record = (BatchRecord){text_since(&start, scanner), start.at.line, {0}};
    return true;
}

Records records_of(Text text, bool has_more)
{
    return (Records){.text = text,
                     .has_more = has_more,
                     .line = 1,
                     .ending = text_holds(text, '\r') && !text_holds(text, '\n') ? '\r' : '\n'};
}

bool records_next(Records *records, BatchRecord *record)
{
    static bool (*const takers[])(Scanner *, BatchRecord *) = {
        [LAYOUT_LINES] = take_from_lines,
        [LAYOUT_ARRAY] = take_from_array,
        [LAYOUT_TABLE] = take_from_table,
    };
    const size_t last_line =
        records->most_skipped ? records->line + records->most_skipped : SIZE_MAX;
    for (Scanner scanner = {*records, false};
         !is_at_end(&scanner) && scanner.at.line <= last_line;) {
        const bool is_record = takers[scanner.at.layout](&scanner, record);
        if (scanner.is_starved)
            return false;
        *records = scanner.at;
        if (is_record)
            return true;
    }
    return false;
}
