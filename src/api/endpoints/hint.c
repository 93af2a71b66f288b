/* POST /hint: every legal move, ranked by the moves left after it. */
#include "puzzles/lot/hint.h"
#include "api/endpoint.h"
#include "api/reply/board/drawing.h"
#include "api/reply/json.h"
#include "api/reply/outcome.h"
#include "api/request/board/read.h"

static void put_hints(Buffer *out, const Board *board, const Hints *hints, const Effort *effort)
{
    put_standing(out, board, hints->outcome, &hints->start, effort);
    put_raw(put_key(out, "hints"), "[");
    for (size_t i = 0; i < hints->count; i++) {
        const Hint hint = hints->hints[i];
        put_raw(out, "{");
        put_slide(out, board, hint.slide);
        put_count(put_key(out, "moves_left"), hint.moves_left != HINT_UNPROVEN, hint.moves_left);
        put_end(out, "}");
    }
    put_end(out, "]");
}

static void draw_hints(Buffer *out, const Board *board, const Hints *hints, const Effort *effort)
{
    draw_verdict(out, board, hints->outcome, &hints->start, effort);
    for (size_t i = 0; i < hints->count; i++) {
        const Hint hint = hints->hints[i];
        draw_slide(out, board, hint.slide);
        if (hint.moves_left != HINT_UNPROVEN)
            buffer_format(out, ": %s left",
                          count_of(hint.moves_left, metric_unit(board->lot.metric)).text);
        buffer_add(out, "\n");
    }
}

static bool rank_moves(Request *request)
{
    Board board;
    if (!read_board(request, &board))
        return false;
    const Hints hints = lot_hints(&board.lot, request->effort, &request->findings);
    Buffer *out = request_answer(request, outcome_of_search(hints.outcome));
    (reply_is_text(request->call) ? draw_hints : put_hints)(out, &board, &hints, request->effort);
    return true;
}

void endpoint_hint(const Call *call, Effort *effort, Reply *reply)
{
    request_serve(call, effort, reply, BOARD_FIELDS, rank_moves);
}
