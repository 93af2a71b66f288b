#include "api/board.h"

const char *const direction_names[] = {"left", "right", "up", "down", NULL};

int board_find_car(const Board *board, Text id)
{
    for (int car = 0; car < board->lot.car_count; car++)
        if (text_equals(board->ids[car].text, id))
            return car;
    return -1;
}

Sentence cell_name(Cell cell)
{
    return say("row %d, column %d", cell.row, cell.col);
}
