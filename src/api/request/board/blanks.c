#include "api/request/board/blanks.h"

/* Bit `i` is set if row or column `i` holds anything. */
typedef struct {
    uint32_t rows, cols;
    int cell_count;
} Filled;

static Filled find_filled(const Board *board)
{
    Filled filled = {0};
    for (int row = 0; row < board->lot.rows; row++)
        for (int col = 0; col < board->lot.cols; col++)
            if (board->ground[row][col].text.size > 0) {
                filled.rows |= 1U << row;
                filled.cols |= 1U << col;
                filled.cell_count++;
            }
    return filled;
}

static void fill(Board *board, Id mark)
{
    for (int row = 0; row < board->lot.rows; row++)
        for (int col = 0; col < board->lot.cols; col++)
            if (board->ground[row][col].text.size == 0)
                board->ground[row][col] = mark;
}

bool settle_blanks(Draft *draft, Id mark)
{
    Board *board = draft->board;
    const Filled filled = find_filled(board);
    const int rows = __builtin_popcount(filled.rows);
    const int cols = __builtin_popcount(filled.cols);
    if (filled.cell_count < rows * cols || rows == 1 || cols == 1) {
        fill(board, mark);
        return true;
    }
    if (filled.cols & (filled.cols + 1))
        return refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                      "All of column %d is blank while the other empty cells hold %s, so it may "
                      "not be part of the board. Remove it, or fill it with %s.",
                      __builtin_ctz(~filled.cols), id_name(mark).text, id_name(mark).text);
    for (int row = 0, kept = 0; row < board->lot.rows; row++)
        if (filled.rows >> row & 1)
            memmove(board->ground[kept++], board->ground[row], (size_t)cols * sizeof(Id));
    return set_grid_size(draft, (size_t)rows, (size_t)cols);
}
