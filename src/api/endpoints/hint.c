/* /hint: every legal move, ranked by the moves left after it. */
#include "puzzles/lot/hint.h"
#include "api/endpoints/operations.h"
#include "api/garage/garage.h"
#include "api/reply/board.h"
#include "api/reply/json.h"
#include "api/request/board/read.h"

typedef struct {
    const Board *board;
    Standing standing;
    const Hints *hints;
    bool with_states;
} Ranking;

static bool states_fit(Buffer *out, const Board *board, size_t count)
{
    const size_t start = out->size;
    put_board_state(out, board, &board->lot.start);
    return states_would_fit(out, start, count);
}

static void put_ranking(Buffer *out, const void *result)
{
    const Ranking *ranking = result;
    const Board *board = ranking->board;
    const Hints *hints = ranking->hints;
    const bool with_states = ranking->with_states && states_fit(out, board, hints->count);
    put_standing(out, &ranking->standing);
    put_aim(out, board);
    put_raw(put_key(out, "hints"), "[");
    for (size_t i = 0; i < hints->count; i++) {
        const Hint hint = hints->hints[i];
        put_raw(out, "{");
        put_slide(out, board, hint.slide);
        put_count(put_key(out, "moves_left"), hint.moves_left != HINT_UNPROVEN, hint.moves_left);
        if (with_states) {
            const Positions after = positions_after(&board->lot.start, hint.slide);
            put_board_state(put_key(out, "state"), board, &after);
        }
        put_end(out, "}");
    }
    put_end(out, "]");
    if (ranking->with_states && !with_states)
        put_boolean(put_key(out, "states_omitted"), true);
}

static void draw_ranking(Buffer *out, const void *result)
{
    const Ranking *ranking = result;
    const Board *board = ranking->board;
    draw_standing(out, &ranking->standing);
    for (size_t i = 0; i < ranking->hints->count; i++) {
        const Hint hint = ranking->hints->hints[i];
        draw_slide(out, board, hint.slide);
        if (hint.moves_left != HINT_UNPROVEN)
            buffer_format(out, ": %s left",
                          count_of(hint.moves_left, metric_unit(board->lot.metric)).text);
        buffer_add(out, "\n");
    }
}

/* After the optimum, the best of the moves. */
static void tabulate_ranking(Buffer *out, const void *result)
{
    const Ranking *ranking = result;
    const Hints *hints = ranking->hints;
    tabulate_standing(out, &ranking->standing);
    next_column(out);
    if (hints->count > 0 && hints->hints[0].moves_left != HINT_UNPROVEN)
        draw_slide(out, ranking->board, hints->hints[0].slide);
}

bool hint_puzzle(Request *request)
{
    static const Writer writer = {put_ranking, draw_ranking, .row = tabulate_ranking};
    if (request->fields.given & GARAGE_FIELDS)
        return hint_garage(request);
    Board board;
    if (!read_board(request, &board))
        return false;
    const Hints hints = lot_hints(&board.lot, request->effort, &request->findings);
    const Ranking ranking = {&board,
                             board_standing(&board, hints.outcome, &hints.start, request->effort),
                             &hints, request_wants_states(request)};
    return request_reply(request, outcome_of_search(hints.outcome), &writer, &ranking);
}
