#include "api/reply/board/grid.h"

#include "api/reply/json.h"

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
    if (separator_has_quotes(separator) &&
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

void add_grid(Buffer *out, const Board *board, const Positions *positions, GridStencil *stencil)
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

void add_next_grid(Buffer *out, const Board *board, Slide slide, GridStencil *stencil)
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
