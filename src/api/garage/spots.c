#include "api/garage/spots.h"

#include "api/garage/named.h"
#include "api/request/document.h"
#include "api/request/garage_text.h"
#include "api/request/line.h"
#include "api/request/values.h"
#include "api/request/words.h"

#include <sys/param.h>

/* Text may hold two arrangements and their size. */
enum { MAX_CELLS = 2 * GARAGE_MAX_SPOTS + 2 };

/* Rows as they were written, which may be of any lengths. */
typedef struct {
    Request *request;
    Place place;
    Id *ids;
    uint32_t count, room;
    uint32_t *starts; /* of each row in `ids`, and last where they end */
    uint32_t row_count;
    uint32_t gap; /* the last row that follows a blank line or begins nested rows, or 0 */
    bool is_after_gap;
    bool is_nested; /* so even one row is a row, and not a list */
} Table;

Place spots_place(const Spots *spots, uint32_t spot, Place *row)
{
    if (spots->width == 0)
        return place_item(&spots->place, spot);
    *row = place_item(&spots->place, spot / spots->width);
    return place_item(row, spot % spots->width);
}

static bool table_begin(Table *table, Request *request, Place place, size_t most_cells)
{
    *table = (Table){request, place, .room = MIN(most_cells, MAX_CELLS)};
    table->ids = pool_take(&request->pool, table->room * sizeof *table->ids);
    table->starts = pool_take(&request->pool, (table->room + 1) * sizeof *table->starts);
    if (table->starts)
        table->starts[0] = 0;
    return table->starts != NULL;
}

static bool refuse_size(const Table *table, size_t count, const char *or_more)
{
    return refuse(table->request, PROBLEM_TOO_LARGE, &table->place,
                  "The garage has %zu%s spots, and may have at most %d.", count, or_more,
                  GARAGE_MAX_SPOTS);
}

static bool has_room(const Table *table, size_t more)
{
    return table->count + more <= table->room ||
           refuse_size(table, table->count + more, " or more");
}

static void end_row(Table *table)
{
    if (table->count == table->starts[table->row_count])
        return;
    if (table->is_after_gap)
        table->gap = table->row_count;
    table->is_after_gap = false;
    table->starts[++table->row_count] = table->count;
}

static bool add_json_row(Table *table, const json_t *row, const Place *place)
{
    if (!has_room(table, json_array_size(row)))
        return false;
    for (size_t i = 0; i < json_array_size(row); i++) {
        const Place item = place_item(place, i);
        if (!read_occupant(table->request, json_array_get(row, i), &item,
                           &table->ids[table->count++]))
            return false;
    }
    end_row(table);
    return true;
}

static bool add_json(Table *table, const json_t *array)
{
    if (!json_is_array(json_array_get(array, 0)))
        return add_json_row(table, array, &table->place);
    table->is_nested = true;
    table->is_after_gap = true;
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *row = json_array_get(array, i);
        const Place place = place_item(&table->place, i);
        if (json_array_size(row) == 0)
            return refuse_value(table->request, row, &place, "a row of one or more spots");
        if (!add_json_row(table, row, &place))
            return false;
    }
    return true;
}

static uint32_t row_size(const Table *table, uint32_t row)
{
    return table->starts[row + 1] - table->starts[row];
}

/* Takes the rows from `first` to `end - 1` as one arrangement. */
static bool take_rows(const Table *table, uint32_t first, uint32_t end, Spots *spots)
{
    const bool has_rows = end > first && (table->is_nested || end > first + 1);
    *spots = (Spots){table->ids + table->starts[first], table->starts[end] - table->starts[first],
                     has_rows ? row_size(table, first) : 0, table->place};
    for (uint32_t row = first; has_rows && row < end; row++) {
        const Place place = place_item(&table->place, row - first);
        if (row_size(table, row) != spots->width)
            return refuse(table->request, PROBLEM_INVALID_FIELD, &place,
                          "Row %u of %s has %s, but row 0 has %u. Make the rows equal, with \"#\" "
                          "where there is no spot%s.",
                          row - first, place_name(&table->place).text,
                          count_of(row_size(table, row), "spot").text, spots->width,
                          table->place.is_outside_json ? ", and end a title with a colon" : "");
    }
    return spots->count <= GARAGE_MAX_SPOTS || refuse_size(table, spots->count, "");
}

bool read_spots_of_json(Request *request, const json_t *array, Place place, Spots *spots)
{
    size_t cells = json_array_size(array);
    for (size_t i = 0; json_is_array(json_array_get(array, i)); i++)
        cells += json_array_size(json_array_get(array, i));
    Table table;
    return table_begin(&table, request, place, cells) && add_json(&table, array) &&
           take_rows(&table, 0, table.row_count, spots);
}

/* Up to the first " / " outside quotes. */
static Text take_row(Text *line)
{
    bool is_quoted = false;
    for (size_t at = 0; at < line->size; at++) {
        is_quoted ^= line->bytes[at] == '"';
        if (!is_quoted && text_starts_with(text_from(*line, at), text_of(" / "))) {
            const Text row = text_slice(*line, 0, at);
            *line = text_from(*line, at + 3);
            return row;
        }
    }
    const Text row = *line;
    *line = text_from(row, row.size);
    return row;
}

/* An integer in its usual spelling, or with the ".0" of a numerical library. "007" is a name. */
static bool read_number(Text cell, Id *id)
{
    const Text whole = text_slice(cell, 0, text_find(cell, '.'));
    for (size_t at = whole.size + 1; at < cell.size; at++)
        if (cell.bytes[at] != '0')
            return false;
    char room[MAX_INTEGER_SIZE];
    int64_t number = 0;
    *id = (Id){ID_NUMBER, whole};
    return text_to_integer(whole, &number) && text_equals(whole, text_of_integer(number, room));
}

static bool read_cell(Table *table, Text cell, Id *id)
{
    static const char *const nothing[] = {"null", "none", NULL};
    if (read_number(cell, id))
        return true;
    if (text_choice(cell, nothing) >= 0)
        *id = (Id){ID_NULL, text_of("")};
    else if (cell.size >= 2 && cell.bytes[0] == '\'' && cell.bytes[cell.size - 1] == '\'')
        *id = id_of(text_slice(cell, 1, cell.size - 1));
    else if (unquote(&cell, &table->request->pool))
        *id = id_of(cell);
    else
        return false;
    return check_id_size(table->request, id->text, &table->place);
}

static bool add_cells(Table *table, Text row, Text *cells)
{
    const char separator = separator_of_spots(row);
    const int room = (int)(table->room - table->count);
    const int count = split_cells(row, separator, cells, room);
    bool is_blank = true;
    for (int i = 0; i < MIN(count, room); i++)
        is_blank &= cells[i].size == 0;
    if (is_blank && count <= room) {
        table->is_after_gap = true;
        return true;
    }
    if (!has_room(table, count))
        return false;
    for (int i = 0; i < count; i++)
        if (!read_cell(table, cells[i], &table->ids[table->count++]))
            return false;
    end_row(table);
    return true;
}

static bool is_blank_cell(Id id)
{
    return id.kind == ID_STRING && id.text.size == 0;
}

static bool spells_empty(const Table *table)
{
    for (uint32_t i = 0; i < table->count; i++) {
        const Id id = table->ids[i];
        if (id.kind == ID_NULL || (id.text.size == 1 && cell_spells_empty(id.text)))
            return true;
    }
    return false;
}

/* A cell with nothing in it is an empty spot, unless the text has another way to write one. Then
 * those at the ends of rows come from stray separators. */
static void drop_stray_cells(Table *table)
{
    if (!spells_empty(table))
        return;
    table->count = 0;
    for (uint32_t row = 0, first = 0; row < table->row_count; row++) {
        const uint32_t next = table->starts[row + 1];
        uint32_t end = next;
        while (end > first + 1 && is_blank_cell(table->ids[end - 1]))
            end--;
        while (first + 1 < end && is_blank_cell(table->ids[first]))
            first++;
        while (first < end)
            table->ids[table->count++] = table->ids[first++];
        table->starts[row + 1] = table->count;
        first = next;
    }
}

static bool is_bracketed(Text text)
{
    return text.size >= 2 && text_holds(text_of("[("), text.bytes[0]) &&
           text_holds(text_of("])"), text.bytes[text.size - 1]);
}

/* "edges: [[0, 1]]" or "roads = [(0, 1)]". */
static bool names_a_list(Text line)
{
    Text rest = text_trim(text_from(line, word_size(line)));
    return word_size(line) > 0 && take_any(&rest, ":=") &&
           text_starts_with_one_of(text_trim(rest), "[");
}

/* Also "Ziel: 1 2 0", but not a row of names such as "Van: red, Bus: blue". */
static bool has_unknown_label(Text line)
{
    const size_t size = word_size(line);
    return names_a_list(line) || (size > 0 && separator_of(line) == ' ' &&
                                  text_starts_with(text_from(line, size), text_of(": ")));
}

static bool refuse_label(Request *request, Text line)
{
    return refuse(request, PROBLEM_INVALID_FIELD, NULL,
                  "%s is not a label. Those are initial, final, lanes, retrieve, exits, drive and "
                  "actions; start a comment with '# '.",
                  quote(text_slice(line, 0, word_size(line))).text);
}

/* Brackets around bare names, as in [van, bus, _], make no literal, but the meaning is plain. */
static bool add_line(Table *table, Text line, Text *cells)
{
    const Text content = text_trim(line);
    const Text inside = is_bracketed(content) ? text_slice(content, 1, content.size - 1) : content;
    const bool is_plain = !text_holds(inside, '[') && !text_holds(inside, '(');
    if (document_opener(content) == '[' || (is_bracketed(content) && !is_plain)) {
        const json_t *array = parse_array(table->request, content, &table->place);
        if (array)
            return add_json(table, array);
        if (!is_bracketed(content) || !is_plain || table->request->pool.arena.failed)
            return false;
    }
    if (is_remark_on_garage(content))
        return true;
    if (has_unknown_label(content))
        return refuse_label(table->request, content);
    line = is_bracketed(content) ? inside : line;
    do {
        if (!add_cells(table, take_row(&line), cells))
            return false;
    } while (line.size > 0);
    return true;
}

/* "# Level one" has the shape of a row with a pillar, but not among rows of numbers. */
static bool check_comments(const Table *table, Text text)
{
    Text comment = {0};
    while (text.size > 0) {
        const Text line = text_trim(take_any_line(&text));
        if (!has_word(line) || is_remark_on_garage(line))
            continue;
        if (!text_starts_with(line, text_of("# ")) || comment.size > 0 || text_holds(line, '0') ||
            text_holds(text_from(line, 1), '#'))
            return true;
        comment = line;
    }
    return comment.size == 0 || table->row_count < 2 ||
           refuse(table->request, PROBLEM_INVALID_FIELD, NULL,
                  "%s could be a comment, or a row that starts with a pillar. End a comment with a "
                  "colon, or put the pillar in quotes.",
                  quote(comment).text);
}

static bool read_table(Request *request, Text text, Place place, Table *table)
{
    if (!table_begin(table, request, place, text.size + 1))
        return false;
    if (document_opener(text) == '[') {
        const json_t *array = parse_array(request, text, &place);
        Text rest = text_trim(text);
        if (array || !is_bracketed(text_trim(take_any_line(&rest))))
            return array && add_json(table, array);
    }
    Text *cells = pool_take(&request->pool, table->room * sizeof *cells);
    for (Text rest = text; cells && rest.size > 0;)
        if (!add_line(table, take_any_line(&rest), cells))
            return false;
    drop_stray_cells(table);
    return cells && check_comments(table, text);
}

static bool is_text(const Request *request, Field field)
{
    return !json_is_array(request->fields.of[field].json);
}

/* Messages count from the start of the text, which no JSON pointer leads into. */
static bool read_table_of_field(Request *request, Field field, Table *table)
{
    Place place = fields_place(&request->fields, field);
    place.is_outside_json = true;
    return read_table(request, request->fields.of[field].id.text, place, table);
}

bool read_spots_of_field(Request *request, Field field, Spots *spots)
{
    if (!is_text(request, field))
        return read_spots_of_json(request, request->fields.of[field].json,
                                  fields_place(&request->fields, field), spots);
    Table table;
    return read_table_of_field(request, field, &table) &&
           take_rows(&table, 0, table.row_count, spots);
}

bool spots_are_tiles(const Spots *spots, Pool *pool)
{
    bool *is_seen = spots->width > 0 ? pool_take(pool, spots->count) : NULL;
    if (!is_seen)
        return false;
    memset(is_seen, 0, spots->count);
    for (uint32_t spot = 0; spot < spots->count; spot++) {
        int64_t number = 0;
        if (!text_to_integer(spots->ids[spot].text, &number))
            number = 0;
        if (number < 0 || number >= spots->count || is_seen[number])
            return false;
        is_seen[number] = true;
    }
    return true;
}

/* Whether the first row gives the size of the others, as "3" or "3 4", and could not be one of
 * them. Only two numbers above rows of two could, and then they are a row. */
static bool starts_with_size(const Table *table)
{
    int64_t rows = 0, cols = 0;
    return table->row_count > 1 && row_size(table, 0) <= 2 &&
           row_size(table, 0) != row_size(table, 1) && text_to_integer(table->ids[0].text, &rows) &&
           text_to_integer(table->ids[row_size(table, 0) - 1].text, &cols) &&
           cols == row_size(table, 1) &&
           (rows == table->row_count - 1 || 2 * rows == table->row_count - 1);
}

/* The text is both arrangements if it is two lines, or has a gap in the middle. */
static bool read_unlabelled(Request *request, Spots *initial, Spots *final)
{
    Table table;
    if (!read_table_of_field(request, FIELD_INITIAL, &table))
        return false;
    const uint32_t first = starts_with_size(&table), end = table.row_count;
    const bool is_two_lines = end == first + 2 && !(table.is_nested && table.gap == 0);
    const uint32_t middle = is_two_lines ? first + 1 : table.gap;
    const bool is_read = take_rows(&table, first, end, initial);
    if (request->fields.given & JOB_FIELDS || request->fields.of[FIELD_INITIAL].is_in_json ||
        2 * middle != first + end || middle == end ||
        (is_read && spots_are_tiles(initial, &request->pool)))
        return is_read;
    if (!take_rows(&table, first, middle, initial))
        return false;
    table.place.key = "final";
    return take_rows(&table, middle, end, final);
}

static bool set_field(Request *request, Field field, Text text, FieldSet *labelled)
{
    Fields *fields = &request->fields;
    Place place = fields_place(fields, field);
    place.is_outside_json = true;
    if (*labelled & ONLY(field))
        return refuse(request, PROBLEM_INVALID_FIELD, NULL,
                      "The text gives `%s` twice. Give it once.", place.key);
    *labelled |= ONLY(field);
    fields->given |= ONLY(field);
    const ValueRule rule = {.type = field == FIELD_DRIVE ? TYPE_BOOLEAN
                                    : field == FIELD_LANES || field == FIELD_EXITS
                                        ? TYPE_ARRAY
                                        : TYPE_TEXT_OR_ARRAY};
    /* A spreadsheet pads short rows. Only among bare spots can a blank cell mean something. */
    const bool keeps_end = (field == FIELD_INITIAL || field == FIELD_FINAL) &&
                           !text_starts_with_one_of(text_trim(text), "[(");
    while (!keeps_end && text_ends_with_one_of(text, ",; \t\r\n"))
        text.size--;
    return value_from_text(request, text_trim(text), &place, &rule, &fields->of[field]);
}

/* A label's value runs to the next label. What comes before the first is `initial`, unless that
 * has a label too, which makes it the `title`. */
static bool read_labels(Request *request, Text *title)
{
    Text rest = request->fields.of[FIELD_INITIAL].id.text, value = rest;
    Field field = FIELD_COUNT;
    FieldSet labelled = 0;
    while (rest.size > 0) {
        const char *line_start = rest.bytes;
        Text line = take_any_line(&rest);
        const Field next = take_label(&line);
        if (next == FIELD_COUNT)
            continue;
        const Text before = text_slice(value, 0, line_start - value.bytes);
        if (field == FIELD_COUNT)
            *title = request->fields.of[FIELD_INITIAL].id.text = before;
        else if (!set_field(request, field, before, &labelled))
            return false;
        field = next;
        value = text_from(value, line.bytes - value.bytes);
    }
    if (field != FIELD_COUNT && !set_field(request, field, value, &labelled))
        return false;
    title->size = labelled & ONLY(FIELD_INITIAL) ? title->size : 0;
    return true;
}

/* Under a heading that is no label, rows may be the goal and a list the lanes. To skip them could
 * be to solve another garage, such as the tiles into their usual order. */
static bool check_title(Request *request, Text title, const Spots *initial)
{
    const uint32_t width = initial->width ? initial->width : initial->count;
    const Place place = {.key = "initial", .is_outside_json = true};
    Table table;
    Text *cells = title.size > 0 && table_begin(&table, request, place, title.size + 1)
                      ? pool_take(&request->pool, table.room * sizeof *cells)
                      : NULL;
    for (size_t number = 1; cells && title.size > 0; number++) {
        const Text line = take_any_line(&title);
        if (names_a_list(text_trim(line)))
            return refuse_label(request, text_trim(line));
        table.count = table.row_count = 0;
        if (add_line(&table, line, cells) && table.row_count > 0 && row_size(&table, 0) == width &&
            (spells_empty(&table) || text_holds(line, '*')))
            return refuse(request, PROBLEM_INVALID_FIELD, NULL,
                          "Line %zu (%s) looks like spots, but has no label. Put 'final:' above it "
                          "if it is the arrangement to reach, or else remove it.",
                          number, quote(line).text);
    }
    return !request->pool.arena.failed;
}

bool read_arrangements(Request *request, Spots *initial, Spots *final)
{
    *final = (Spots){0};
    Text title = {0};
    const bool is_read = is_text(request, FIELD_INITIAL)
                             ? read_labels(request, &title) &&
                                   read_unlabelled(request, initial, final) &&
                                   check_title(request, title, initial)
                             : read_spots_of_field(request, FIELD_INITIAL, initial);
    return is_read && (!fields_have(&request->fields, FIELD_FINAL) ||
                       read_spots_of_field(request, FIELD_FINAL, final));
}
