/* POST /parse: a board in any form, given back as a `cars` request. */
#include "api/endpoints/operations.h"
#include "api/garage/garage.h"
#include "api/reply/board.h"
#include "api/reply/json.h"
#include "api/request/board/read.h"

static void put_board(Buffer *out, const void *result)
{
    const Board *board = result;
    const Lot *lot = &board->lot;
    put_integer(put_key(out, "rows"), lot->rows);
    put_integer(put_key(out, "cols"), lot->cols);
    put_raw(put_key(out, "walls"), "[");
    for (int row = 0; row < lot->rows; row++)
        for (int col = 0; col < lot->cols; col++)
            if (lot_has_wall(lot, (Cell){row, col}))
                put_pair(out, row, col);
    put_end(out, "]");
    put_raw(put_key(out, "cars"), "[");
    for (int car = 0; car < lot->car_count; car++)
        put_car(out, board, car, lot->start.of[car],
                text_of(orientation_name(lot->cars[car].vertical)));
    put_end(out, "]");
    put_aim(out, board);
    if (!board->has_goal)
        put_word(put_key(out, "exit"), direction_names[board->exit]);
    if (lot->metric == METRIC_STEPS)
        put_word(put_key(out, "metric"), "steps");
}

static void draw_start(Buffer *out, const void *result)
{
    const Board *board = result;
    draw_board(out, board, &board->lot.start);
    buffer_add(out, "Target: ");
    buffer_add_printable(out, board->ids[board->lot.target].text);
    if (board->has_goal)
        buffer_format(out, "\nGoal: %s\n", cell_name(board->goal).text);
    else
        buffer_format(out, "\nExit: %s\n", direction_names[board->exit]);
    if (board->lot.metric == METRIC_STEPS)
        buffer_add(out, "Metric: steps\n");
}

/* A client that leaves parsing to us needs the cells to show the ones at fault. Always false. */
static bool add_grid_to_problem(Request *request, Board *board)
{
    if (request->pool.arena.failed || !fields_have(&request->fields, FIELD_BOARD))
        return false;
    Problem *problem = &request->problem;
    if ((problem->cell_count == 0 && problem->code != PROBLEM_NO_TARGET) ||
        !read_board_cells(request, board))
        return false;
    Buffer grid = {.arena = &request->pool.arena};
    put_raw(&grid, "[");
    for (int row = 0; row < board->lot.rows; row++) {
        put_raw(&grid, "[");
        for (int col = 0; col < board->lot.cols; col++)
            put_string(&grid, board->ground[row][col].text);
        put_end(&grid, "]");
    }
    put_end(&grid, "]");
    problem->grid = buffer_text(&grid);
    return false;
}

bool parse_puzzle(Request *request)
{
    static const Writer writer = {put_board, .text = draw_start};
    if (request->fields.given & GARAGE_FIELDS)
        return parse_garage(request);
    Board board;
    if (!read_board(request, &board))
        return add_grid_to_problem(request, &board);
    return request_reply(request, REPLY_OK, &writer, &board);
}
