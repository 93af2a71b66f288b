#include "api/request/line.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/param.h>

unsigned survey(Text text)
{
    static const uint8_t kinds[UINT8_MAX + 1] = {['\t'] = HOLDS_TAB,
                                                 [';'] = HOLDS_SEMICOLON,
                                                 [','] = HOLDS_COMMA,
                                                 [' '] = HOLDS_SPACE,
                                                 ['/'] = HOLDS_SLASH};
    unsigned holds = 0;
    unsigned outside_ascii = 0; /* in its top bit, which control characters set too */
    for (size_t at = 0; at < text.size; at++) {
        const unsigned byte = (uint8_t)text.bytes[at];
        holds |= kinds[byte];
        outside_ascii |= byte | (byte - ' ');
    }
    for (size_t at = 0; outside_ascii >= 0x80 && at < text.size; at++)
        if (text.bytes[at] != '\t' && text_space_size(text_from(text, at)))
            holds |= HOLDS_SPACE;
    return holds;
}

char first_separator(unsigned holds)
{
    static const char separators[] = "\t;, ";
    return separators[__builtin_ctz(holds | HOLDS_SLASH)];
}

void drop_row(Rows *rows, int index)
{
    rows->count--;
    memmove(&rows->of[index], &rows->of[index + 1], (size_t)(rows->count - index) * sizeof(Row));
}

unsigned held_by(const Rows *rows)
{
    unsigned holds = 0;
    for (int i = 0; i < rows->count; i++)
        holds |= rows->of[i].holds;
    return holds;
}

int most_usual(const int *values, int count)
{
    int usual = 0;
    for (int i = 0, most = 0; i < count; i++) {
        int alike = 0;
        for (int j = 0; j < count; j++)
            alike += values[j] == values[i];
        if (alike > most) {
            most = alike;
            usual = i;
        }
    }
    return usual;
}

Text take_any_line(Text *text)
{
    size_t end = 0;
    while (end < text->size && ((uint8_t)text->bytes[end] > '\r' ||
                                (text->bytes[end] != '\n' && text->bytes[end] != '\r')))
        end++;
    const Text line = text_slice(*text, 0, end);
    *text = text_from(*text, end);
    *text = text_from(*text, text_starts_with(*text, text_of("\r\n")) ? 2 : text->size > 0);
    return line;
}

int count_characters(Text text)
{
    int count = 0;
    for (size_t at = 0; at < text.size; count++)
        text_next(text, &at);
    return count;
}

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
    for (; !separator && count < room && (size_t)count < row.size &&
           is_visible_ascii(row.bytes[count]);
         count++)
        cells[count] = (Text){row.bytes + count, 1};
    bool is_in_word = false;
    for (size_t at = (size_t)count, start = at; at < row.size; start = at) {
        const bool is_plain = is_visible_ascii(row.bytes[at]);
        if (is_plain)
            while (++at < row.size && separator && is_visible_ascii(row.bytes[at]))
                continue;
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

int count_cells(Text row, char separator)
{
    Text cells[MAX_GRID_CELLS];
    return split_cells(row, separator, cells, MAX_GRID_CELLS);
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

Text without_quotes(Text text)
{
    const bool is_quoted = text.size > 2 && text.bytes[0] == '"' &&
                           text_find(text_from(text, 1), '"') == text.size - 2;
    return is_quoted ? text_slice(text, 1, text.size - 1) : text;
}

int find_column(const Text *cells, int count, const char *name)
{
    for (int i = 0; i < count; i++)
        if (text_choice(text_trim(without_quotes(cells[i])), (const char *[]){name, NULL}) == 0)
            return i;
    return -1;
}

/* Each in order of preference. */
const char *const car_column_names[CAR_COLUMN_COUNT][MOST_COLUMN_NAMES] = {
    {"car", "id", "name", "vehicle"},
    {"row", "y"},
    {"col", "column", "x"},
    {"length", "len", "size"},
    {"orientation", "direction", "dir"},
};

int find_car_columns(const Text *cells, int count, int *columns)
{
    int found = 0;
    for (int i = 0; i < CAR_COLUMN_COUNT; i++) {
        columns[i] = -1;
        for (int j = 0; j < MOST_COLUMN_NAMES && car_column_names[i][j] && columns[i] < 0; j++)
            columns[i] = find_column(cells, count, car_column_names[i][j]);
        found += columns[i] >= 0;
    }
    return found;
}

char separator_in_table(Text header)
{
    return (char)(text_holds(header, '|') ? '|' : separator_of(header));
}

int split_columns(Text line, char separator, Text *cells)
{
    const int count = split_cells(line, separator, cells, MAX_COLUMNS);
    return MIN(count, MAX_COLUMNS);
}

bool is_header_of_cars(Text line)
{
    enum { SHORTEST = sizeof "id,x,y,len" - 1, ENOUGH_NAMES = CAR_COLUMN_COUNT - 1 };
    if (line.size < SHORTEST || !separator_in_table(line))
        return false;
    Text cells[MAX_COLUMNS];
    int columns[CAR_COLUMN_COUNT];
    const int count = split_columns(line, separator_in_table(line), cells);
    return find_car_columns(cells, count, columns) >= ENOUGH_NAMES;
}

static bool is_number(Text text)
{
    size_t size = text_starts_with_one_of(text, "-");
    while (size < text.size && '0' <= text.bytes[size] && text.bytes[size] <= '9')
        size++;
    return size == text.size;
}

bool unwrap_database_line(Text *line)
{
    enum { SMALLEST_BOARD = 9, MOST_COLUMNS = 3 };
    Text columns[MOST_COLUMNS];
    const char separator = separator_of(*line);
    const int count = separator ? split_cells(*line, separator, columns, MOST_COLUMNS) : 1;
    if (count < 2 || count > MOST_COLUMNS)
        return false;
    const int board = columns[1].size >= SMALLEST_BOARD ? 1 : 0;
    for (int i = 0; i < count; i++)
        if (i == board ? columns[i].size < SMALLEST_BOARD : !is_number(without_quotes(columns[i])))
            return false;
    *line = columns[board];
    return true;
}

int side_of_square(int count)
{
    int side = 1;
    while (side * side < count)
        side++;
    return side;
}

static bool is_square(int count)
{
    return side_of_square(count) * side_of_square(count) == count;
}

/* A title such as "Card 1/40" has a slash too, but not between rows. */
static bool has_rows_between_slashes(Text line)
{
    const Text first = text_trim(text_slice(line, 0, text_find(line, '/')));
    const Text rest = text_from(line, text_find(line, '/') + 1);
    const Text second = text_trim(text_slice(rest, 0, text_find(rest, '/')));
    const char separator = separator_of(first);
    return separator == separator_of(second) &&
           abs(count_cells(first, separator) - count_cells(second, separator)) <= 1;
}

bool line_is_board(Text line)
{
    const bool is_comment =
        line.size > 3 && text_starts_with(line, text_of("# ")) && is_visible_ascii(line.bytes[3]);
    if (is_comment || text_starts_with(line, text_of("//")) || text_holds(line, ':') ||
        text_holds(line, '='))
        return text_holds(line, '/') && line_holds_whole_cars(line);
    const bool has_columns = unwrap_database_line(&line);
    line = without_quotes(line);
    const unsigned holds = survey(line);
    if (holds & HOLDS_SLASH)
        return has_rows_between_slashes(line);
    const int count = count_cells(line, first_separator(holds));
    if (has_columns)
        return !holds && is_square(count);
    return count > LOT_MAX_SIDE && (!holds || is_square(count));
}

bool cell_is_gap_or_wall(Text cell)
{
    const Text bare = without_quotes(cell);
    return cell.size == 0 || text_is(cell, "\"\"") ||
           (bare.size == 1 && text_starts_with_one_of(bare, GAP_MARKS "x#|@"));
}

/* Stores the cells of a line's rows between slashes, or else of its square. 0 if it has neither. */
static int lay_out(Text line, Text *cells, int *width)
{
    const char separator = separator_of(line);
    int count = 0;
    while (line.size > 0) {
        const size_t slash = text_find(line, '/');
        const int size = split_cells(text_trim(text_slice(line, 0, slash)), separator,
                                     cells + count, MAX_GRID_CELLS - count);
        if (count + size > MAX_GRID_CELLS || (count > 0 && size != *width))
            return 0;
        *width = size;
        count += size;
        line = text_from(line, MIN(slash + 1, line.size));
    }
    if (count > *width)
        return count;
    *width = side_of_square(count);
    return is_square(count) && *width >= 3 ? count : 0;
}

bool line_holds_whole_cars(Text line)
{
    if (line.size < strlen("AA./..."))
        return false;
    Text cells[MAX_GRID_CELLS];
    int width = 0;
    const int count = lay_out(line, cells, &width);
    int car_cells = 0;
    for (int i = 0; i < count; i++) {
        if (cell_is_gap_or_wall(cells[i]))
            continue;
        if (!(i % width > 0 && text_equals(cells[i], cells[i - 1])) &&
            !(i % width < width - 1 && text_equals(cells[i], cells[i + 1])) &&
            !(i >= width && text_equals(cells[i], cells[i - width])) &&
            !(i + width < count && text_equals(cells[i], cells[i + width])))
            return false;
        car_cells++;
    }
    /* One gap or wall may be the '#' of a comment such as "#========". */
    return car_cells > 0 && count - car_cells > 1;
}

enum { MOST_JUDGED = 2 * LOT_MAX_SIDE + 2 };

typedef struct {
    const Text *of;
    int count;
} Cells;

static Cells cells_of(Text line, char separator, Text *room)
{
    const int count = split_cells(line, separator, room, MOST_JUDGED);
    return (Cells){room, MIN(count, MOST_JUDGED)};
}

/* A slip shifts the rest of a row by one cell at most. */
static bool has_near(Cells cells, int col, const Text *cell)
{
    for (int i = MAX(col - 1, 0); i <= col + 1 && i < cells.count; i++)
        if (&cells.of[i] != cell && text_equals(cells.of[i], *cell))
            return true;
    return false;
}

/* In a row, each cell is a gap, a wall or part of a car that goes on beside it. The rest are
 * strays. One slip leaves three at most, while in words nearly every character is one. */
typedef struct {
    int count, filled_cells;
    size_t bytes;
} Strays;

static Strays find_strays(Cells row, Cells above, Cells below)
{
    Strays strays = {0};
    for (int col = 0; col < row.count; col++) {
        const Text *cell = &row.of[col];
        strays.filled_cells += cell->size > 0;
        if (cell_is_gap_or_wall(*cell) || has_near(row, col, cell) || has_near(above, col, cell) ||
            has_near(below, col, cell))
            continue;
        strays.count++;
        strays.bytes += cell->size;
    }
    return strays;
}

/* As when the line break before a row is lost. With separators, two cells then run together. */
static bool ends_in_row(Cells line, int width, char separator, Cells below)
{
    const int start = line.count - width;
    if (start < 1 || width < 2)
        return false;
    const Cells row = {line.of + start, width};
    const int allowed = !separator ? 0 : start == width - 1 ? 3 : MIN(2, width - 2);
    return find_strays(row, (Cells){line.of, start}, below).count <= allowed;
}

bool line_is_remark(Text line, Text model, Text above, Text below)
{
    if (text_starts_with(line, text_of("// ")) || text_starts_with(line, text_of("=== ")))
        return true;
    const char separator = separator_of(model);
    const int width = count_cells(model, separator);
    const bool has_space = survey(line) & HOLDS_SPACE;
    while (has_space && text_ends_with_one_of(line, ",;\t")) /* as a spreadsheet pads a title */
        line.size--;
    Text room[3][MOST_JUDGED];
    const Cells own = cells_of(line, separator, room[0]);
    const Cells lower = cells_of(below, separator, room[1]);
    const Strays strays = find_strays(own, cells_of(above, separator, room[2]), lower);

    const bool is_comment = text_starts_with_one_of(line, "#");
    const bool is_as_wide =
        abs(own.count - width) <= 1 || (!separator && abs((int)line.size - width) <= 1);
    const bool is_two_words = strays.count == 2 && strays.filled_cells == 2 && strays.bytes > 8;
    /* A slip that puts a colon at the end either replaces a cell or adds one. */
    if (is_as_wide && text_ends_with_one_of(line, ":") && !is_comment)
        return own.count < width || is_two_words || strays.count >= (own.count > width ? 2 : 3);
    if (is_as_wide && has_space && !separator)
        return strays.count >= 3;
    if (is_as_wide)
        return strays.count >= 4 && (is_comment || 4 * strays.count >= 3 * strays.filled_cells);
    if (ends_in_row(own, width, separator, lower))
        return false;
    return strays.count >= (is_comment || text_holds(line, ':') ? 1 : 3) ||
           (2 * strays.count > strays.filled_cells && (has_space || strays.bytes >= 3));
}

bool line_is_row(Text line, Text above, Text below)
{
    const char separator = separator_of(line);
    Text room[3][MOST_JUDGED];
    const Cells own = cells_of(line, separator, room[0]);
    int car_cells = 0;
    for (int col = 0; col < own.count; col++)
        car_cells += !cell_is_gap_or_wall(own.of[col]);
    const Strays strays =
        find_strays(own, cells_of(above, separator, room[1]), cells_of(below, separator, room[2]));
    const int comment_marks = text_starts_with_one_of(line, "#");
    return car_cells > 0 && own.count - car_cells > comment_marks && strays.count == 0;
}

bool line_is_fence(Text line)
{
    size_t marks = 0;
    while (marks < line.size && line.bytes[marks] == line.bytes[0])
        marks++;
    if (marks < 3 || !text_starts_with_one_of(line, "`~\""))
        return false;
    const Text language = text_from(line, marks);
    for (size_t at = 0; at < language.size; at++)
        if (!islower((uint8_t)language.bytes[at]))
            return false;
    return language.size == 0 || (language.size >= 2 && language.bytes[0] != language.bytes[1]);
}

bool line_is_filler(Text line)
{
    while (text_starts_with_one_of(line, ",;|-:\"\t "))
        line = text_from(line, 1);
    line = text_trim(line);
    return line.size == 0 || line_is_fence(line);
}

static Text first_word(Text line)
{
    size_t size = 0;
    while (size < line.size && isalpha((uint8_t)line.bytes[size]))
        size++;
    return text_slice(line, 0, size);
}

const char *line_option(Text line)
{
    enum { MOST_WORDS = 6 };
    static const char *const options[] = {"target", "exit", "goal", "metric", NULL};
    line = text_trim(text_from(line, text_starts_with_one_of(line, "#")));
    line = text_from(line, text_starts_with_any_case(line, text_of("the ")) ? strlen("the ") : 0);
    const Text word = first_word(line);
    const int option = text_choice(word, options);
    if (option < 0)
        return NULL;
    Text rest = text_trim(text_from(line, word.size));
    while (text_ends_with_one_of(rest, ".,;")) /* a full stop, or a spreadsheet's padding */
        rest.size--;
    const bool has_sign = text_starts_with_one_of(rest, ":=");
    Text words[MOST_WORDS];
    const int count = split_cells(text_from(rest, has_sign), ' ', words, MOST_WORDS);
    if (count == 0 || count > MOST_WORDS)
        return NULL;
    const Text last = words[count - 1];
    const bool ends_in_value = (last.size == 1 && isalpha((uint8_t)last.bytes[0])) ||
                               text_choice(last, direction_names) >= 0;
    return (has_sign && count <= 2) || ends_in_value ? options[option] : NULL;
}

bool line_is_blank_row(Text line, Text other)
{
    Text rest = line;
    while (text_starts_with_one_of(rest, ",;\t\" "))
        rest = text_from(rest, 1);
    if (rest.size > 0)
        return false;
    const char separator = separator_of(line);
    return separator_has_quotes(separator) && count_cells(line, separator) > 2 &&
           count_cells(line, separator) == count_cells(other, separator);
}
