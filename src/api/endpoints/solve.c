/* /solve: a shortest solution to a board. */
#include "puzzles/lot/solve.h"
#include "api/endpoints/operations.h"
#include "api/reply/board.h"
#include "api/reply/json.h"
#include "api/request/board/read.h"

typedef struct {
    Standing standing;
    BoardPlay play;
} Solution;

static void put_solution(Buffer *out, const void *result)
{
    const Solution *solution = result;
    const BoardPlay *play = &solution->play;
    if (solution->standing.outcome == OUTCOME_SOLVED) {
        put_costs(out, play->plan);
        put_aim(out, play->board);
        put_board_play(out, play);
        return;
    }
    put_limit_or_reason(out, &solution->standing);
    put_aim(out, play->board);
    if (solution->standing.bounds.has_plan) {
        put_raw(put_key(out, "best"), "{");
        put_costs(out, play->plan);
        put_board_play(out, play);
        put_end(out, "}");
    }
}

static void draw_solution(Buffer *out, const void *result)
{
    const Solution *solution = result;
    const bool is_solved = solution->standing.outcome == OUTCOME_SOLVED;
    if (!is_solved)
        draw_standing(out, &solution->standing);
    if (solution->standing.bounds.has_plan)
        buffer_format(out, is_solved ? "Solved in %s.\n" : "The best one found takes %s.\n",
                      costs_name(solution->play.plan).text);
    draw_board_play(out, &solution->play);
}

static void tabulate_solution(Buffer *out, const void *result)
{
    const Solution *solution = result;
    const Standing *standing = &solution->standing;
    tabulate_standing(out, standing);
    if (standing->outcome == OUTCOME_UNSOLVABLE)
        buffer_add(next_column(out), standing->reason.text);
    else
        draw_plan(next_column(out), solution->play.board, solution->play.plan);
}

bool solve_board(Request *request)
{
    static const Writer writer = {put_solution, draw_solution, .row = tabulate_solution};
    Board board;
    if (!read_board(request, &board))
        return false;
    const LotAnswer answer = lot_solve(&board.lot, request->effort, &request->findings);
    const Solution solution = {
        board_standing(&board, answer.bounds.outcome, &answer, request->effort),
        {&board, answer.plan, request_wants_states(request)}};
    return request_reply(request, outcome_of_search(answer.bounds.outcome), &writer, &solution);
}
