/* POST /solve: a shortest solution to a board. */
#include "puzzles/lot/solve.h"
#include "api/endpoint.h"
#include "api/reply/board/drawing.h"
#include "api/reply/json.h"
#include "api/reply/outcome.h"
#include "api/request/board/read.h"

static void put_answer(Buffer *out, const BoardPlay *play, const LotAnswer *answer,
                       const Effort *effort)
{
    if (answer->outcome == OUTCOME_SOLVED) {
        put_costs(out, play->plan);
        put_aim(out, play->board);
        put_board_play(out, play);
        return;
    }
    put_setback(out, play->board, answer->outcome, answer, effort);
    put_aim(out, play->board);
    if (answer->has_plan) {
        put_raw(put_key(out, "best"), "{");
        put_costs(out, play->plan);
        put_board_play(out, play);
        put_end(out, "}");
    }
}

static void draw_answer(Buffer *out, const BoardPlay *play, const LotAnswer *answer,
                        const Effort *effort)
{
    const bool is_solved = answer->outcome == OUTCOME_SOLVED;
    if (!is_solved)
        draw_verdict(out, play->board, answer->outcome, answer, effort);
    if (answer->has_plan)
        buffer_format(out, is_solved ? "Solved in %s.\n" : "The best one found takes %s.\n",
                      costs_name(play->plan).text);
    draw_board_play(out, play);
}

static bool solve(Request *request)
{
    Board board;
    if (!read_board(request, &board))
        return false;
    const LotAnswer answer = lot_solve(&board.lot, request->effort, &request->findings);
    const BoardPlay play = {&board, answer.plan, request_wants_states(request)};
    Buffer *out = request_answer(request, outcome_of_search(answer.outcome));
    (reply_is_text(request->call) ? draw_answer : put_answer)(out, &play, &answer, request->effort);
    return true;
}

void endpoint_solve(const Call *call, Effort *effort, Reply *reply)
{
    request_serve(call, effort, reply, BOARD_FIELDS, solve);
}
