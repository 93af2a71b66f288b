#include "api/reply/board/list.h"

#include "api/reply/json.h"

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

void add_list(Buffer *out, const Board *board, const Positions *positions, ListStencil *stencil)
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

void add_next_list(Buffer *out, const Board *board, Slide slide, ListStencil *stencil)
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
