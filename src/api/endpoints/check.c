/* /check: replays an answer to either puzzle, and compares it with the optimum. */
#include "api/endpoints/operations.h"
#include "api/garage/garage.h"
#include "api/reply/board.h"
#include "api/reply/json.h"
#include "api/request/actions/actions.h"
#include "api/request/board/read.h"
#include "api/request/values.h"
#include "puzzles/lot/solve.h"

/* The caller's moves, up to where they first solve the board, spare the search from finding any. */
static LotAnswer find_optimum(Request *request, const Lot *lot, Plan played)
{
    for (size_t i = 0; i < played.count && !lot_is_goal(lot, lot->start.of[lot->target]); i++)
        if (played.slides[i].car == lot->target && lot_is_goal(lot, played.slides[i].to))
            return lot_solve_from(lot, (Plan){played.slides, i + 1}, request->effort,
                                  &request->findings);
    return lot_solve(lot, request->effort, &request->findings);
}

typedef struct {
    const Verdict *verdict;
    Obstacle obstacle;
    BoardPlay play;
} Marking;

static void put_marking(Buffer *out, const void *result)
{
    const Marking *marking = result;
    const BoardPlay *play = &marking->play;
    const Obstacle obstacle = marking->obstacle;
    put_verdict(out, marking->verdict);
    if (obstacle.kind == OBSTACLE_CAR || obstacle.kind == OBSTACLE_WALL) {
        put_raw(put_key(out, "cells"), "[");
        put_pair(out, obstacle.cell.row, obstacle.cell.col);
        put_end(out, "]");
    }
    put_costs(out, play->plan);
    put_aim(out, play->board);
    put_board_play(out, play);
}

static void draw_marking(Buffer *out, const void *result)
{
    const Marking *marking = result;
    draw_verdict(out, marking->verdict);
    draw_board_play(out, &marking->play);
}

static void tabulate_marking(Buffer *out, const void *result)
{
    const Marking *marking = result;
    tabulate_verdict(out, marking->verdict);
}

static bool check_board(Request *request)
{
    static const Writer writer = {put_marking, draw_marking, .row = tabulate_marking};
    Board board;
    Plan played;
    Verdict verdict;
    Obstacle obstacle;
    if (!read_board(request, &board) ||
        !play_board_actions(request, &board, &played, &verdict, &obstacle))
        return false;
    const BoardPlay play = {&board, played, request_wants_states(request)};
    if (fields_number(&request->fields, FIELD_OPTIMUM, true)) {
        const LotAnswer answer = find_optimum(request, &board.lot, play.plan);
        verdict.has_optimum = answer.bounds.outcome == OUTCOME_SOLVED;
        verdict.optimum = answer.bounds.lower_bound;
    }
    return request_reply(request, REPLY_OK, &writer, &(Marking){&verdict, obstacle, play});
}

bool check_puzzle(Request *request)
{
    const Fields *fields = &request->fields;
    if (!fields_require(request, fields, ONLY(FIELD_ACTIONS)))
        return false;
    return (fields->given & GARAGE_FIELDS ? check_garage : check_board)(request);
}
