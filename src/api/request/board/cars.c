/* Lists of cars: the `cars` form, and tables. A table is text under a header row that names the
 * columns, or a bare array of objects whose keys do. */
#include "api/request/board/forms.h"
#include "api/request/board/margins.h"
#include "api/request/line.h"
#include "api/request/values.h"

typedef struct {
    Id id;
    Cell first;
    int length;
    bool vertical;
    Text orientation; /* as written */
} ListedCar;

static ListedCar listed_car_of(const Fields *car)
{
    return (ListedCar){.id = car->of[CAR_ID].id,
                       .first = {(int)car->of[CAR_ROW].number, (int)car->of[CAR_COL].number},
                       .length = (int)car->of[CAR_LENGTH].number,
                       .vertical = car->of[CAR_ORIENTATION].number % 2,
                       .orientation = car->of[CAR_ORIENTATION].id.text};
}

static bool lay_listed_car(Draft *draft, const ListedCar *car, size_t item)
{
    Piece *piece = draft_add_listed(draft, car->id, item);
    if (!piece)
        return false;
    if (draft->piece_count <= LOT_MAX_CARS)
        draft->board->listed_orientations[draft->piece_count - 1] = car->orientation;
    piece->is_declared_vertical = car->vertical;
    Cell cell = car->first;
    for (int i = 0; i < car->length; i++) {
        if (!draft_cover(draft, piece, cell))
            return false;
        ++*(car->vertical ? &cell.row : &cell.col);
    }
    return true;
}

static bool read_car(Draft *draft, json_t *json, size_t item)
{
    const FieldSet members = FIELDS(CAR_ID, CAR_ORIENTATION);
    const Place place = place_item(&draft->place, item);
    Fields fields;
    if (!fields_read_nested(draft->request, json, &place, members, &fields) ||
        !fields_require(draft->request, &fields, members))
        return false;
    const ListedCar car = listed_car_of(&fields);
    return lay_listed_car(draft, &car, item);
}

static bool read_walls(Draft *draft)
{
    const Fields *fields = &draft->request->fields;
    const Place place = fields_place(fields, FIELD_WALLS);
    const json_t *walls = fields_have(fields, FIELD_WALLS) ? fields->of[FIELD_WALLS].json : NULL;
    for (size_t i = 0; i < json_array_size(walls); i++) {
        const Place item = place_item(&place, i);
        int pair[2];
        if (!read_pair(draft->request, json_array_get(walls, i), &item, "[row, col]", pair))
            return false;
        const Cell cell = {pair[0], pair[1]};
        if (!draft_holds(draft, cell))
            return refuse(draft->request, PROBLEM_INVALID_BOARD, &item,
                          "The wall at %s is off the grid. Count from 0, or set `rows` and `cols`.",
                          cell_name(cell).text);
        draft_add_wall(draft, cell);
    }
    return true;
}

bool read_cars(Draft *draft, const Value *cars)
{
    const Fields *fields = &draft->request->fields;
    draft->board->form = FORM_CARS;
    draft->board->lot.rows = (int)fields_number(fields, FIELD_ROWS, BOARD_DEFAULT_SIDE);
    draft->board->lot.cols = (int)fields_number(fields, FIELD_COLS, BOARD_DEFAULT_SIDE);
    for (size_t i = 0; i < json_array_size(cars->json); i++)
        if (!read_car(draft, json_array_get(cars->json, i), i))
            return false;
    return read_walls(draft);
}

/* Tables. */

typedef struct {
    Draft *draft;
    int columns[CAR_COLUMN_COUNT]; /* where each is among a line's cells, or -1 */
    size_t count;
    ListedCar cars[LOT_MAX_CARS];
    size_t items[LOT_MAX_CARS]; /* each car's line or index */
} CarTable;

/* Takes lines up to the header, which may be under a title, and returns it; or empty text. */
static Text take_header(Text *text, size_t *number)
{
    enum { MOST_ABOVE = 32 };
    for (*number = 1; text->size > 0 && *number <= MOST_ABOVE; ++*number) {
        const Text line = take_any_line(text);
        if (text->size > 0 && is_header_of_cars(line))
            return line;
    }
    return text_of("");
}

bool is_table_of_cars(Text text)
{
    size_t number = 0;
    const bool has_lines = text_holds(text, '\n') || text_holds(text, '\r');
    return has_lines && take_header(&text, &number).size > 0;
}

static bool require_columns(CarTable *table, const char *where)
{
    for (int i = 0; i < CAR_COLUMN_COUNT; i++)
        if (table->columns[i] < 0)
            return refuse(table->draft->request, PROBLEM_INVALID_BOARD, &table->draft->place,
                          "This looks like a table of cars, but %s has no `%s`. It needs car, "
                          "row, col, length and orientation.",
                          where, car_column_names[i][0]);
    return true;
}

/* Other columns are ignored, but to ignore this one could be to free the wrong car. */
static bool check_target_column(CarTable *table, const Text *names, int count)
{
    Request *request = table->draft->request;
    return fields_have(&request->fields, FIELD_TARGET) ||
           (find_column(names, count, "target") < 0 &&
            find_column(names, count, "is_target") < 0) ||
           refuse(request, PROBLEM_NO_TARGET, &table->draft->place,
                  "The table has a column for the target, which is not read. Set `target` to that "
                  "car's id.");
}

static bool add_car(CarTable *table, const Fields *car, size_t item)
{
    if (table->count == LOT_MAX_CARS)
        return refuse_car_count(table->draft);
    table->items[table->count] = item;
    table->cars[table->count++] = listed_car_of(car);
    return true;
}

static bool read_line(CarTable *table, const Text *cells, int count, size_t number)
{
    Request *request = table->draft->request;
    Fields car;
    car.given = 0;
    car.parent = NULL;
    for (int i = 0; i < CAR_COLUMN_COUNT; i++) {
        Text cell = table->columns[i] < count ? cells[table->columns[i]] : text_of("");
        if (!unquote(&cell, &request->pool))
            return false;
        if (cell.size > 2 && i > 0 && text_ends_with(cell, text_of(".0")))
            cell.size -= 2;
        const bool is_read = cell.size > 0
                                 ? fields_read_text(request, CAR_ID + i, cell, &car)
                                 : refuse(request, PROBLEM_INVALID_BOARD, NULL,
                                          "`%s` is blank. Fill it in.", car_column_names[i][0]);
        if (!is_read)
            return refuse(request, PROBLEM_INVALID_BOARD, &table->draft->place,
                          "On line %zu of the table of cars, %s", number, request->problem.detail);
    }
    return check_id_size(request, car.of[CAR_ID].id.text, &table->draft->place) &&
           add_car(table, &car, number);
}

/* Sorting a sheet can move its header down among the cars, which are then no titles. */
static bool check_is_no_car(CarTable *table, Text line, char separator, size_t number)
{
    Text cells[MAX_COLUMNS];
    const int count = split_columns(line, separator, cells);
    bool is_car = true;
    for (Field field = CAR_ROW; field <= CAR_LENGTH; field++) {
        const int column = table->columns[field - CAR_ID];
        is_car = is_car && column < count &&
                 text_starts_with_one_of(without_quotes(cells[column]), "0123456789");
    }
    return !is_car || text_starts_with_one_of(line, "#") ||
           refuse(table->draft->request, PROBLEM_INVALID_BOARD, &table->draft->place,
                  "Line %zu (%s) looks like a car, but is above the header. Put the header first.",
                  number, quote(line).text);
}

static bool read_headings(CarTable *table, Text text, char separator, size_t header_number)
{
    Text above = text_of(""), line = take_any_line(&text);
    for (size_t number = 1; number < header_number; number++) {
        const Text below = take_any_line(&text);
        if (!check_is_no_car(table, line, separator, number) ||
            !note_heading(table->draft, line, number, above, below))
            return false;
        above = line;
        line = below;
    }
    return true;
}

static bool read_lines(CarTable *table, Text text)
{
    size_t number = 0;
    const Text whole = text;
    const Text header = take_header(&text, &number);
    const char separator = separator_in_table(header);
    Text cells[MAX_COLUMNS];
    const int names = split_columns(header, separator, cells);
    find_car_columns(cells, names, table->columns);
    if (!require_columns(table, "its header") || !check_target_column(table, cells, names) ||
        !read_headings(table, whole, separator, number))
        return false;
    while (text.size > 0) {
        const Text line = take_any_line(&text);
        const int count = split_columns(line, separator, cells);
        const bool is_comment =
            text_starts_with_one_of(line, "#") &&
            (count < CAR_COLUMN_COUNT - 1 || text_starts_with(cells[0], text_of("# ")));
        number++;
        if (!line_is_filler(line) && !is_comment && !read_line(table, cells, count, number))
            return false;
    }
    return true;
}

static bool read_object(CarTable *table, json_t *object, size_t index)
{
    Request *request = table->draft->request;
    const Place place = place_item(&table->draft->place, index);
    Text keys[MAX_COLUMNS];
    int count = 0;
    for (void *member = json_object_iter(object); member && count < MAX_COLUMNS;
         member = json_object_iter_next(object, member))
        keys[count++] = text_of(json_object_iter_key(member));
    find_car_columns(keys, count, table->columns);
    if (index == 0 && find_column(keys, count, "board") >= 0)
        return refuse_many_boards(table->draft);
    if (!require_columns(table, say("item %zu", index).text) ||
        !check_target_column(table, keys, count))
        return false;
    Fields car;
    car.given = 0;
    car.parent = &place;
    for (int i = 0; i < CAR_COLUMN_COUNT; i++) {
        json_t *value = json_object_get(object, keys[table->columns[i]].bytes);
        if (!fields_read_member(request, field_name(CAR_ID + i), value, ONLY(CAR_ID + i), &car))
            return false;
    }
    return fields_require(request, &car, FIELDS(CAR_ID, CAR_ORIENTATION)) &&
           add_car(table, &car, index);
}

/* A table counts from 1 unless a place is 0. JSON has no such custom, and `cars` counts from 0. */
static bool choose_origin(const CarTable *table, bool is_text, int *origin)
{
    Request *request = table->draft->request;
    *origin = 1;
    for (size_t i = 0; i < table->count; i++)
        if (table->cars[i].first.row == 0 || table->cars[i].first.col == 0)
            *origin = 0;
    const bool is_known = is_text || *origin == 0 || fields_have(&request->fields, FIELD_ORIGIN);
    *origin = (int)fields_number(&request->fields, FIELD_ORIGIN, *origin);
    return is_known || refuse(request, PROBLEM_INVALID_BOARD, &table->draft->place,
                              "No car is in row 0 or column 0, so places may count from 0 or from "
                              "1. Set `origin` to one of those.");
}

static bool choose_size(CarTable *table)
{
    const Fields *fields = &table->draft->request->fields;
    int64_t side = MAX(fields_number(fields, FIELD_ROWS, 0), fields_number(fields, FIELD_COLS, 0));
    side = MAX(side, BOARD_DEFAULT_SIDE);
    for (size_t i = 0; i < table->count; i++) {
        const ListedCar *car = &table->cars[i];
        side = MAX(side, car->first.row + (car->vertical ? car->length : 1));
        side = MAX(side, car->first.col + (car->vertical ? 1 : car->length));
    }
    return set_grid_size(table->draft, (size_t)fields_number(fields, FIELD_ROWS, side),
                         (size_t)fields_number(fields, FIELD_COLS, side));
}

bool read_table(Draft *draft, const Value *board)
{
    CarTable table;
    table.draft = draft;
    table.count = 0;
    draft->board->form = FORM_CARS;
    draft->items_are_lines = !json_is_array(board->json);
    if (draft->items_are_lines && !read_lines(&table, board->id.text))
        return false;
    for (size_t i = 0; i < json_array_size(board->json); i++)
        if (!read_object(&table, json_array_get(board->json, i), i))
            return false;

    int origin = 0;
    if (!choose_origin(&table, draft->items_are_lines, &origin))
        return false;
    for (size_t i = 0; i < table.count; i++) {
        table.cars[i].first.row -= origin;
        table.cars[i].first.col -= origin;
    }
    bool is_laid = choose_size(&table);
    for (size_t i = 0; i < table.count && is_laid; i++) {
        is_laid = lay_listed_car(draft, &table.cars[i], table.items[i]);
        if (!is_laid && origin == 1)
            problem_add_advice(&draft->request->problem,
                               "The table counts from 1, so its numbers are one higher.");
    }
    return is_laid && read_walls(draft) && check_stated_size(draft);
}
