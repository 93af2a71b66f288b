/* A board's states as JSON. A slide changes little, so each state is a copy of the one before with
 * the change made. A stencil notes where the parts of that copy are. */
#include "api/reply/board.h"
#include "api/reply/json.h"

/* Grids: text, rows or cells. */

/* Where the state that was last written lies. The rest holds only if it is regular. */
typedef struct {
    bool is_regular; /* every cell is one byte, written in the same way */
    size_t start, size;
    uint16_t offsets[LOT_MAX_SIDE][LOT_MAX_SIDE];
} GridStencil;

void map_cars(const Lot *lot, const Positions *positions, CarMap *map)
{
    memset(map->at, NO_CAR, (size_t)lot->rows * sizeof *map->at);
    for (int car = 0; car < lot->car_count; car++)
        for (int i = 0; i < lot->cars[car].length; i++) {
            const Cell cell = car_cell(lot->cars[car], positions->of[car] + i);
            map->at[cell.row][cell.col] = car;
        }
}

/* As a spreadsheet would write it. */
static void add_quoted(Buffer *out, Text text, char separator)
{
    /* Without the space, the quote would stand alone and be read as an id. */
    buffer_add(out, text.bytes[0] == separator ? "\\\" " : "\\\"");
    for (size_t at = 0; at < text.size; at++) {
        if (text.bytes[at] == '"')
            buffer_add(out, "\\\"");
        put_escaped(out, text_slice(text, at, at + 1));
    }
    buffer_add(out, "\\\"");
}

static void add_separator(Buffer *out, char separator)
{
    if (separator)
        put_escaped(out, (Text){&separator, 1});
}

static void add_cell(Buffer *out, const Board *board, Id id, int col)
{
    if (board->form == FORM_CELLS) {
        put_id(out, id);
        return;
    }
    const char separator = board->cell_separator;
    if (col > 0)
        add_separator(out, separator);
    /* A bare separator at the end of every row would be taken for a stray one after a square. */
    const bool is_past_square = col == board->lot.rows && col == board->lot.cols - 1;
    if (separator_has_quotes(separator) && id.text.size == 0 && is_past_square)
        buffer_add(out, "\\\"\\\"");
    else if (separator_has_quotes(separator) &&
             (text_starts_with(id.text, text_of("\"")) || text_holds(id.text, separator)))
        add_quoted(out, id.text, separator);
    else
        put_escaped(out, id.text);
}

static void add_row(Buffer *out, const Board *board, const CarMap *map, int row,
                    GridStencil *stencil)
{
    const IdKind kind = board->ids[0].kind;
    const size_t after_byte = board->form == FORM_CELLS && kind == ID_STRING ? sizeof "\"" : 1;
    for (int col = 0; col < board->lot.cols; col++) {
        const int car = map->at[row][col];
        const Id id = *(car == NO_CAR ? &board->ground[row][col] : &board->ids[car]);
        add_cell(out, board, id, col);
        stencil->offsets[row][col] = (uint16_t)(out->size - stencil->start - after_byte);
        stencil->is_regular = stencil->is_regular && id.kind == kind && is_plain_byte(id.text) &&
                              id.text.bytes[0] != board->cell_separator;
    }
}

/* Clears `is_regular` if it is not so, and never sets it: a car may hide the odd cell. */
static void add_grid(Buffer *out, const Board *board, const Positions *positions,
                     GridStencil *stencil)
{
    const bool is_text = board->form == FORM_TEXT;
    CarMap map;
    map_cars(&board->lot, positions, &map);
    stencil->start = out->size;

    buffer_add_char(out, is_text ? '"' : '[');
    for (int row = 0; row < board->lot.rows; row++) {
        if (!is_text)
            put_raw(out, board->form == FORM_ROWS ? "\"" : "[");
        else if (row > 0)
            add_separator(out, board->row_separator ? board->row_separator : board->cell_separator);
        add_row(out, board, &map, row, stencil);
        if (!is_text)
            put_end(out, board->form == FORM_ROWS ? "\"" : "]");
    }
    if (is_text && board->lot.rows == 1) /* or it would be read as a square */
        buffer_add(out, "/");
    buffer_add_char(out, is_text ? '"' : ']');
    stencil->size = out->size - stencil->start;
}

/* The state that a slide makes of a regular one. */
static void add_next_grid(Buffer *out, const Board *board, Slide slide, GridStencil *stencil)
{
    const size_t start = out->size;
    buffer_repeat(out, stencil->start, stencil->size);
    if (out->failed)
        return;
    stencil->start = start;
    char *state = out->bytes + start;
    const Car car = board->lot.cars[slide.car];
    for (int i = 0; i < car.length; i++) {
        const Cell cell = car_cell(car, slide.from + i);
        state[stencil->offsets[cell.row][cell.col]] = *board->ground[cell.row][cell.col].text.bytes;
    }
    for (int i = 0; i < car.length; i++) {
        const Cell cell = car_cell(car, slide.to + i);
        state[stencil->offsets[cell.row][cell.col]] = *board->ids[slide.car].text.bytes;
    }
}

/* Lists: the `cars` and `state` forms. */

/* Where the state that was last written lies, and each car's item within it. */
typedef struct {
    size_t start, size;
    struct {
        size_t start, end;
        int index; /* in the list */
    } items[LOT_MAX_CARS];
} ListStencil;

void put_car(Buffer *out, const Board *board, int car, int position, Text orientation)
{
    const Cell cell = car_cell(board->lot.cars[car], position);
    put_raw(out, "{");
    put_id(put_key(out, "id"), board->ids[car]);
    put_integer(put_key(out, "row"), cell.row);
    put_integer(put_key(out, "col"), cell.col);
    put_integer(put_key(out, "length"), board->lot.cars[car].length);
    put_string(put_key(out, "orientation"), orientation);
    put_end(out, "}");
}

static void put_index(Buffer *out, const Lot *lot, Cell cell)
{
    put_integer(out, cell.row * lot->cols + cell.col);
}

static void put_item(Buffer *out, const Board *board, int index, int position)
{
    const Lot *lot = &board->lot;
    const int car = board->listed_cars[index];
    if (board->form == FORM_CARS) {
        put_car(out, board, car, position, board->listed_orientations[index]);
        return;
    }
    put_raw(out, "[");
    put_id(out, board->ids[car]);
    put_raw(out, "[");
    for (int i = 0; i < lot->cars[car].length; i++)
        put_index(out, lot, car_cell(lot->cars[car], position + i));
    put_end(out, "]]");
}

static void put_goal_pair(Buffer *out, const Board *board)
{
    put_raw(out, "[\"@\",[");
    put_index(out, &board->lot, board->goal);
    put_end(out, "]]");
}

static void put_walls_pair(Buffer *out, const Lot *lot)
{
    put_raw(out, "[\"|\",[");
    for (int row = 0; row < lot->rows; row++)
        for (uint32_t walls = lot->walls[row]; walls; walls &= walls - 1)
            put_index(out, lot, (Cell){row, __builtin_ctz(walls)});
    put_end(out, "]]");
}

static void add_list(Buffer *out, const Board *board, const Positions *positions,
                     ListStencil *stencil)
{
    stencil->start = out->size;
    buffer_add(out, "[");
    if (board->form == FORM_PAIRS)
        put_goal_pair(out, board);
    for (int index = 0; index < board->lot.car_count; index++) {
        const int car = board->listed_cars[index];
        stencil->items[car].index = index;
        stencil->items[car].start = out->size - stencil->start;
        put_item(out, board, index, positions->of[car]);
        stencil->items[car].end = out->size - stencil->start;
    }
    if (board->form == FORM_PAIRS)
        put_walls_pair(out, &board->lot);
    put_end(out, "]");
    stencil->size = out->size - stencil->start;
}

static void add_next_list(Buffer *out, const Board *board, Slide slide, ListStencil *stencil)
{
    const size_t start = out->size;
    const size_t old_end = stencil->items[slide.car].end;
    const int index = stencil->items[slide.car].index;
    buffer_repeat(out, stencil->start, stencil->items[slide.car].start);
    put_item(out, board, index, slide.to);
    const size_t growth = out->size - start - old_end; /* it wraps round for a loss */
    buffer_repeat(out, stencil->start + old_end, stencil->size - old_end);

    stencil->start = start;
    stencil->size += growth;
    stencil->items[slide.car].end += growth;
    for (int later = index + 1; growth != 0 && later < board->lot.car_count; later++) {
        stencil->items[board->listed_cars[later]].start += growth;
        stencil->items[board->listed_cars[later]].end += growth;
    }
}

typedef struct {
    const Board *board;
    const Slide *slides;
    Positions positions;
    GridStencil grid;
    ListStencil list;
} Walk;

static void put_next_state(Buffer *out, void *context, size_t index)
{
    Walk *walk = context;
    const Board *board = walk->board;
    const Slide *slide = index > 0 ? &walk->slides[index - 1] : NULL;
    if (slide)
        walk->positions.of[slide->car] = slide->to;
    else
        walk->grid.is_regular = true;

    put_comma(out);
    if (board_is_list(board) && slide)
        add_next_list(out, board, *slide, &walk->list);
    else if (board_is_list(board))
        add_list(out, board, &walk->positions, &walk->list);
    else if (walk->grid.is_regular && slide)
        add_next_grid(out, board, *slide, &walk->grid);
    else
        add_grid(out, board, &walk->positions, &walk->grid);
}

void put_board_state(Buffer *out, const Board *board, const Positions *positions)
{
    Walk walk = {.board = board, .positions = *positions};
    put_next_state(out, &walk, 0);
}

void put_board_states(Buffer *out, const Board *board, Plan plan)
{
    Walk walk; /* the stencils need no clearing */
    walk.board = board;
    walk.slides = plan.slides;
    walk.positions = board->lot.start;
    put_states(out, plan.count + 1, put_next_state, &walk);
}
