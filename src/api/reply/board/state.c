#include "api/reply/board/state.h"

#include "api/reply/json.h"
#include "api/reply/states.h"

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
static void put_quoted_cell(Buffer *out, Text text)
{
    buffer_add(out, "\\\"");
    for (size_t at = 0; at < text.size; at++) {
        if (text.bytes[at] == '"')
            buffer_add(out, "\\\"");
        put_escaped(out, text_slice(text, at, at + 1));
    }
    buffer_add(out, "\\\"");
}

static void put_text_cell(Buffer *out, Text text, char separator)
{
    const bool may_need_quotes = separator != '\0' && separator != ' ' && text.size > 0;
    if (may_need_quotes && (text.bytes[0] == '"' || text_holds(text, separator)))
        put_quoted_cell(out, text);
    else
        put_escaped(out, text);
}

static void put_separator(Buffer *out, char separator)
{
    if (separator)
        put_escaped(out, (Text){&separator, 1});
}

/* Where the cells of a state lie in its JSON, if each takes one byte. Then the next state is a
 * copy with a few bytes changed. */
typedef struct {
    bool is_regular;
    size_t row_offsets[LOT_MAX_SIDE], cell_stride;
} Stencil;

static void put_row(Buffer *out, const Board *board, const CarMap *map, int row, Stencil *stencil)
{
    for (int col = 0; col < board->lot.cols; col++) {
        const int car = map->at[row][col];
        const Id id = car == NO_CAR ? board->ground[row][col] : board->ids[car];
        if (board->form == FORM_CELLS) {
            put_id(out, id);
            continue;
        }
        if (col > 0)
            put_separator(out, board->cell_separator);
        const size_t before = out->size;
        put_text_cell(out, id.text, board->cell_separator);
        stencil->is_regular = stencil->is_regular && out->size == before + 1;
    }
}

static void put_grid(Buffer *out, const Board *board, const Positions *positions, Stencil *stencil)
{
    const bool is_text = board->form == FORM_TEXT;
    const char row_separator = board->row_separator ? board->row_separator : board->cell_separator;
    CarMap map;
    map_cars(&board->lot, positions, &map);
    put_comma(out);
    const size_t start = out->size;
    stencil->is_regular = board->form != FORM_CELLS;
    stencil->cell_stride = board->cell_separator == '\t' ? 3 : 1 + (board->cell_separator != '\0');

    buffer_add(out, is_text ? "\"" : "[");
    for (int row = 0; row < board->lot.rows; row++) {
        if (!is_text)
            put_raw(out, board->form == FORM_ROWS ? "\"" : "[");
        else if (row > 0)
            put_separator(out, row_separator);
        stencil->row_offsets[row] = out->size - start;
        put_row(out, board, &map, row, stencil);
        if (!is_text)
            put_end(out, board->form == FORM_ROWS ? "\"" : "]");
    }
    if (is_text && board->lot.rows == 1) /* or it would be read as a square */
        buffer_add(out, "/");
    put_end(out, is_text ? "\"" : "]");
}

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

static void put_cars(Buffer *out, const Board *board, const Positions *positions)
{
    put_raw(out, "[");
    for (int i = 0; i < board->lot.car_count; i++) {
        const int car = board->listed_cars[i];
        put_car(out, board, car, positions->of[car], board->listed_orientations[i]);
    }
    put_end(out, "]");
}

static void put_index(Buffer *out, const Lot *lot, Cell cell)
{
    put_integer(out, cell.row * lot->cols + cell.col);
}

static void put_pairs(Buffer *out, const Board *board, const Positions *positions)
{
    const Lot *lot = &board->lot;
    put_raw(out, "[[\"@\",[");
    put_index(out, lot, board->goal);
    put_end(out, "]]");
    for (int i = 0; i < lot->car_count; i++) {
        const int car = board->listed_cars[i];
        put_raw(out, "[");
        put_id(out, board->ids[car]);
        put_raw(out, "[");
        for (int j = 0; j < lot->cars[car].length; j++)
            put_index(out, lot, car_cell(lot->cars[car], positions->of[car] + j));
        put_end(out, "]]");
    }
    put_raw(out, "[\"|\",[");
    for (int row = 0; row < lot->rows; row++)
        for (uint32_t walls = lot->walls[row]; walls; walls &= walls - 1)
            put_index(out, lot, (Cell){row, __builtin_ctz(walls)});
    put_end(out, "]]]");
}

static void put_state(Buffer *out, const Board *board, const Positions *positions, Stencil *stencil)
{
    stencil->is_regular = false;
    if (board->form == FORM_CARS)
        put_cars(out, board, positions);
    else if (board->form == FORM_PAIRS)
        put_pairs(out, board, positions);
    else
        put_grid(out, board, positions, stencil);
}

void put_board_state(Buffer *out, const Board *board, const Positions *positions)
{
    Stencil stencil;
    put_state(out, board, positions, &stencil);
}

typedef struct {
    const Board *board;
    const Slide *slides;
    Positions positions;
    Stencil stencil;
    size_t state_size;
} Walk;

static char *cell_byte(char *state, const Stencil *stencil, Cell cell)
{
    return state + stencil->row_offsets[cell.row] + (size_t)cell.col * stencil->cell_stride;
}

static void put_patched_copy(Buffer *out, const Walk *walk, Slide slide)
{
    const Board *board = walk->board;
    char *comma = buffer_extend(out, 1 + walk->state_size);
    if (!comma)
        return;
    *comma = ',';
    char *state = memcpy(comma + 1, comma - walk->state_size, walk->state_size);
    const Car car = board->lot.cars[slide.car];
    for (int i = 0; i < car.length; i++) {
        const Cell cell = car_cell(car, slide.from + i);
        *cell_byte(state, &walk->stencil, cell) = *board->ground[cell.row][cell.col].text.bytes;
    }
    for (int i = 0; i < car.length; i++)
        *cell_byte(state, &walk->stencil, car_cell(car, slide.to + i)) =
            *board->ids[slide.car].text.bytes;
}

static void put_next_state(Buffer *out, void *context, size_t index)
{
    Walk *walk = context;
    if (index == 0) {
        const size_t start = out->size;
        put_state(out, walk->board, &walk->positions, &walk->stencil);
        walk->state_size = out->size - start;
        return;
    }
    const Slide slide = walk->slides[index - 1];
    walk->positions.of[slide.car] = slide.to;
    if (walk->stencil.is_regular)
        put_patched_copy(out, walk, slide);
    else
        put_board_state(out, walk->board, &walk->positions);
}

void put_board_states(Buffer *out, const Board *board, Plan plan)
{
    Walk walk = {.board = board, .slides = plan.slides, .positions = board->lot.start};
    put_states(out, plan.count + 1, put_next_state, &walk);
}
