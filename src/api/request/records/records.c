#include "api/request/records/records.h"

#include "api/request/document.h"
#include "api/request/line.h"
#include "api/request/records/block.h"
#include "api/request/records/garages.h"

#include <sys/param.h>

/* JSON and Python. */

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
        /* NumPy prints a row to a line, with no commas. */
        const bool is_printed =
            depth == 1 && !is_object && !text_holds(line, ',') &&
            (next.size == 0 || (next.bytes[0] == '[' && !text_starts_with(next, text_of("[["))));
        const bool goes_on = line.size == 0 || text_ends_with_one_of(line, "{[(,:") ||
                             text_holds(line, '#') || text_starts_with_one_of(next, "}]),") ||
                             is_printed;
        /* A line that was cut short must not swallow the record after it. */
        if (!goes_on || (is_object && depth == 1 && text_starts_with_one_of(next, "{")) ||
            (is_object && scanner->at.text.bytes[0] == '{') ||
            (!text_starts_with_one_of(next, "\"'[({") && may_be_board(next)))
            return;
        line = take_line(scanner);
    }
}

static bool holds_word(Text text, const char *word)
{
    for (; text.size > 0; text = text_from(text, 1))
        if (text_starts_with(text, text_of(word)))
            return true;
    return false;
}

/* Whether an array that starts with this item holds puzzles, and not the parts of one. */
static bool is_puzzle(Text item, const Records *records)
{
    enum { SHORTEST_ROW = 3 };
    const char ending = records->ending;
    if (text_starts_with_one_of(item, "{"))
        return !holds_word(item, "orientation") || holds_word(item, "cars");
    if (!text_starts_with_one_of(item, "[(")) {
        const Text string = string_at(item, ending);
        return holds_word(string, "\\n") || line_is_board(string);
    }
    const Text inside = text_trim(text_from(item, 1));
    const Text string = string_at(inside, ending);
    if (string.size < SHORTEST_ROW || records->contents != BOARDS)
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
    *record = (BatchRecord){text_trim(item), .line = scanner->at.line};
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
    const Text opened = text_trim(text_from(line, python_preamble_size(line)));
    skip_bytes(&inside, (size_t)(opened.bytes + 1 - inside.at.text.bytes));
    Scanner ahead = inside;
    if (ahead.at.text.size > ENOUGH_TO_TELL) {
        ahead.at.text.size = ENOUGH_TO_TELL;
        ahead.at.has_more = false;
    }
    const bool is_list = is_puzzle(take_item(&ahead), &inside.at) ||
                         (inside.at.contents == BOARDS && lists_small_boards(&ahead));
    if (is_list) {
        *scanner = inside;
        scanner->at.layout = LAYOUT_ARRAY;
    }
    scanner->is_starved |= ahead.is_starved;
    return is_list;
}

/* Tables. */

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
    *record = (BatchRecord){text_since(&start, scanner), start.at.line, .table = start.at.table};
    if (python_is_comment(line) &&
        (text_starts_with(line, text_of("# ")) ||
         !(text_holds(line, scanner->at.table.separator) || line_is_board(line))))
        return false;
    return !line_is_filler(line);
}

/* Lines. */

/* Whether a line that begins with '#' is not the first row of a grid. */
static bool is_sure_comment(Scanner *scanner, Text line)
{
    enum { MOST_TRIED = 4 }; /* since the lines after it may be comments too */
    Scanner ahead = *scanner;
    bool is_sure = true;
    Text next = line;
    for (int i = 0, tried = 0; i < MAX_LINES && tried < MOST_TRIED && is_sure &&
                               (next.size == 0 || next.bytes[0] == '#') && !is_at_end(&ahead);
         i++) {
        next = take_line(&ahead);
        tried += next.size > 0;
        is_sure = next.size == 0 || line_is_remark(line, next, text_of(""), next);
    }
    scanner->is_starved = ahead.is_starved;
    return is_sure;
}

/* Whether the blank row of a sheet that was just taken has another row below it. */
static bool is_top_row(Scanner *scanner, Text row)
{
    Scanner ahead = *scanner;
    Text next = take_untrimmed_line(&ahead);
    if (text_trim(next).size == 0 && !line_is_blank_row(next, row))
        next = take_untrimmed_line(&ahead);
    scanner->is_starved = ahead.is_starved;
    return line_is_blank_row(row, next);
}

static bool take_from_lines(Scanner *scanner, BatchRecord *record)
{
    const Scanner start = *scanner;
    const Text untrimmed = take_untrimmed_line(scanner), line = text_trim(untrimmed);
    const bool is_listed = start.at.line < start.at.listed_until;
    if (line_is_blank_row(untrimmed, untrimmed)) {
        if (is_listed || !is_top_row(scanner, untrimmed))
            return false;
        scanner->at = start.at;
        return take_block(scanner, record);
    }
    if (line.size == 0 || line_is_fence(line) ||
        (is_comment(line) && (is_listed || is_sure_comment(scanner, line))))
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
    scanner->at.doubtful_line = 0;
    *record = (BatchRecord){text_since(&start, scanner), start.at.line,
                            .doubtful_line = start.at.doubtful_line};
    return true;
}

/* A request, a literal with rows in it, or a line of rows between slashes needs no more lines. */
static bool take_from_garages(Scanner *scanner, BatchRecord *record)
{
    const Scanner start = *scanner;
    const Text line = take_line(scanner);
    if (line.size == 0 || line_is_blank_row(line, line) ||
        is_comment_on_garage(scanner, line, text_of("")))
        return false;
    Scanner again = {start.at, scanner->is_starved};
    const bool is_request = line.bytes[0] == '{';
    const bool is_literal = text_starts_with_one_of(line, "[(") && document_opener(line) == '[';
    if (is_literal && enter_array(&again)) {
        *scanner = again;
        return false;
    }
    scanner->is_starved |= again.is_starved;
    const bool has_rows =
        is_literal ? line.size == 1 || text_starts_with_one_of(text_trim(text_from(line, 1)), "[(")
                   : holds_word(line, " / ") && !text_holds(line, ':') && !text_holds(line, '=');
    if (is_request || (is_literal && has_rows))
        take_rest_of_document(scanner, line);
    if (!is_request && (!has_rows || label_follows(scanner))) {
        Scanner garage = {start.at, scanner->is_starved};
        take_garage(&garage, record);
        scanner->is_starved = garage.is_starved;
        /* A literal with blank lines in it is not cut, and so not read again. */
        if (garage.at.text.size <= scanner->at.text.size) {
            *scanner = garage;
            return true;
        }
    }
    *record = (BatchRecord){text_since(&start, scanner), .line = start.at.line};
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
        const bool is_of_garages =
            scanner.at.layout == LAYOUT_LINES && scanner.at.contents != BOARDS;
        const bool is_record =
            (is_of_garages ? take_from_garages : takers[scanner.at.layout])(&scanner, record);
        if (scanner.is_starved)
            return false;
        *records = scanner.at;
        if (is_record)
            return true;
    }
    return false;
}
