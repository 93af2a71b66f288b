#include "api/request/board/forms.h"

#include "api/request/document.h"
#include "api/request/line.h"
#include "api/request/records/records.h"

#include <ctype.h>

enum { ENOUGH_TO_JUDGE = 8 << 10 };

/* What the words of a line are. A word is a run of letters or of digits. */
typedef struct {
    int numbers, orientations, long_words, gaps;
    bool starts_with_name;
} Words;

static Words words_of(Text line)
{
    static const char *const orientations[] = {"h", "v", "horizontal", "vertical", NULL};
    Words words = {.starts_with_name = line.size > 0 && isalpha((uint8_t)line.bytes[0])};
    for (size_t at = 0, end = 1; at < line.size; at = end++) {
        const uint8_t first = line.bytes[at];
        bool is_varied = false;
        for (; end < line.size &&
               (isdigit(first) ? isdigit((uint8_t)line.bytes[end])
                               : isalpha(first) && isalpha((uint8_t)line.bytes[end]));
             end++)
            is_varied = is_varied || (islower((uint8_t)line.bytes[end]) && line.bytes[end] != 'o' &&
                                      line.bytes[end] != line.bytes[end - 1]);
        words.numbers += isdigit(first) ? (end - at > 1 && line.size <= 5 ? 2 : 1) : 0;
        words.gaps += first == '.' || first == '_';
        words.orientations += at > 0 && text_choice(text_slice(line, at, end), orientations) >= 0;
        words.long_words += is_varied && end - at >= 4;
    }
    return words;
}

typedef struct {
    int all, of_cars, of_numbers, of_words;
} Tally;

static Tally tally_lines(Text text)
{
    const bool is_array = document_opener(text) == '[';
    Tally lines = {0};
    text.size = MIN(text.size, ENOUGH_TO_JUDGE);
    while (text.size > 0 && lines.all < MAX_LINES) {
        Text item = text_slice(
            text, 0, is_array ? MIN(text_find(text, ')'), text_find(text, ']')) : text.size);
        const Text line = text_trim(is_array ? item : take_any_line(&item));
        text = is_array ? text_from(text, MIN(item.size + 1, text.size)) : item;
        const Words words = words_of(line);
        const bool has_place = words.gaps == 0 && words.numbers >= 2 && words.numbers <= 5;
        lines.all += line.size > 2;
        lines.of_cars +=
            has_place &&
            (words.orientations == 1 ||
             (words.starts_with_name && words.numbers >= 3 &&
              count_cells(line, separator_of(line)) <= words.numbers + 2 && separator_of(line)));
        lines.of_numbers += has_place && words.numbers >= 4;
        lines.of_words +=
            words.long_words > 0 && !text_holds(text_slice(line, 0, line.size - 1), '.');
    }
    return lines;
}

static bool has_many_boards(Text text)
{
    Records records = records_of(text_slice(text, 0, MIN(text.size, ENOUGH_TO_JUDGE)), false);
    int boards = 0;
    BatchRecord record;
    for (int i = 0; i < 4 && records_next(&records, &record); i++) {
        const Text board = text_trim(record.text);
        boards +=
            record.table.separator ? 2 : line_is_board(board) || text_holds(board, records.ending);
    }
    return boards >= 2;
}

static const char *other_format(Text text)
{
    if (text_starts_with_one_of(text, "<") && text_ends_with_one_of(text, ">"))
        return "XML or HTML";
    if (text_starts_with(text, text_of("+-")) || text_starts_with(text, text_of("\u250C")) ||
        text_starts_with(text, text_of("\u2554")))
        return "a drawing with a frame";
    return NULL;
}

/* Whether the line counts up from 0, 1 or A, as the names of columns do. */
static bool names_columns(Text line)
{
    Text cells[MAX_COLUMNS];
    const int count = split_columns(line, separator_in_table(line), cells);
    char next = '\0';
    int names = 0;
    for (int i = 0; i < count && names < 9; i++) {
        const Text name = without_quotes(cells[i]);
        if (name.size == 0)
            continue;
        if (name.size > 1 ||
            (names > 0 ? name.bytes[0] != next : !text_starts_with_one_of(name, "01Aa")))
            return false;
        next = (char)(name.bytes[0] + 1);
        names++;
    }
    return names >= 4;
}

void explain_other_format(Draft *draft, Text text)
{
    enum { MOST_ROWS_OF_FIVE = 6 };
    Request *request = draft->request;
    text = text_trim(text);
    if (text.size == 0 || request->pool.arena.failed)
        return;
    /* Any other fault is found only in a grid of sound cars, which like lines may happen to be. */
    if (request->problem.code == PROBLEM_NO_TARGET && has_many_boards(text))
        refuse_many_boards(draft);
    if (request->problem.code != PROBLEM_INVALID_BOARD &&
        request->problem.code != PROBLEM_TOO_LARGE &&
        request->problem.code != PROBLEM_MALFORMED_JSON)
        return;
    const Tally lines = tally_lines(text);
    const char *format = other_format(text);
    if (draft->place.is_outside_json && text_holds(text, '{') && text_holds(text, ':') &&
        text_holds(text, '}') && lines.of_cars == 0)
        request_refuse(request, PROBLEM_INVALID_BOARD, NULL,
                       "The body looks like JSON, but has %s before its '{'. Send the object "
                       "alone, with no quotes, fences or comments around it.",
                       quote(text_trim(text_slice(text, 0, text_find(text, '{')))).text);
    else if ((lines.of_cars >= 2 && 2 * lines.of_cars >= lines.all) ||
             (lines.of_numbers > MOST_ROWS_OF_FIVE && 2 * lines.of_numbers > lines.all))
        request_refuse(request, PROBLEM_INVALID_BOARD, &draft->place,
                       "This looks like a list of cars, whose columns could mean several things. "
                       "Add a header row that names them in their order, such as "
                       "car,row,col,length,orientation, and keep below it only a line for each "
                       "car, with H or V as its orientation.");
    else if (names_columns(
                 text_slice(text, 0, MIN(text_find(text, '\n'), text_find(text, '\r')))) &&
             lines.all > 2)
        problem_add_advice(
            &request->problem,
            "If the first line only names the columns, remove it, and any numbers of rows.");
    else if (!format && lines.of_words <= lines.all / 2 && has_many_boards(text))
        refuse_many_boards(draft);
    else if (format || (lines.of_words > lines.all / 2 && draft->piece_count == 0 &&
                        lines.all > 1 && !document_opener(text)))
        request_refuse(request, PROBLEM_INVALID_BOARD, &draft->place,
                       "This looks like %s, not a board: it starts with %s. Send the grid alone, a "
                       "row to a line with '.' for an empty cell, or a table of cars under the "
                       "header car,row,col,length,orientation.",
                       format ? format : "prose or code", quote(text).text);
}
