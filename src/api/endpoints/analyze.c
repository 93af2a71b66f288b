/* POST /analyze: the states that a board can reach, and how far each is from solved. */
#include "puzzles/lot/analyze.h"
#include "api/endpoints/operations.h"
#include "api/reply/board.h"
#include "api/reply/json.h"
#include "api/request/board/read.h"
#include "puzzles/lot/generator/fingerprint.h"

#include <float.h>
#include <sys/param.h>

typedef struct {
    const Board *board;
    Standing standing;
    const Analysis *analysis;
    uint64_t fingerprint;
} Report;

/* Past 2^53 the count is approximate, and it is written with an exponent. */
static Sentence solutions_name(const Analysis *analysis)
{
    const double count = MIN(analysis->solutions, DBL_MAX);
    return say(count <= 0x1p53 ? "%.0f" : "%.15e", count);
}

static void put_report(Buffer *out, const void *result)
{
    const Report *report = result;
    const Board *board = report->board;
    const Analysis *analysis = report->analysis;
    put_standing(out, &report->standing);
    put_aim(out, board);
    put_word(put_key(out, "fingerprint"), fingerprint_name(report->fingerprint).text);
    if (analysis->outcome == OUTCOME_LIMIT_REACHED) {
        put_integer(put_key(out, "reachable_at_least"), (int64_t)analysis->reachable);
        return;
    }
    put_integer(put_key(out, "reachable"), (int64_t)analysis->reachable);
    put_raw(put_key(out, "solutions"), solutions_name(analysis).text);
    put_raw(put_key(out, "distances"), "[");
    for (size_t i = 0; i < analysis->distance_count; i++)
        put_integer(out, (int64_t)analysis->distances[i]);
    put_end(out, "]");
    if (analysis->distance_count == 0) {
        put_raw(put_key(out, "hardest"), "null");
        return;
    }
    put_raw(put_key(out, "hardest"), "{");
    put_integer(put_key(out, "moves"), (int64_t)analysis->distance_count - 1);
    put_board_state(put_key(out, "state"), board, &analysis->hardest);
    put_end(out, "}");
}

static void draw_report(Buffer *out, const void *result)
{
    const Report *report = result;
    const Board *board = report->board;
    const Analysis *analysis = report->analysis;
    const bool is_whole = analysis->outcome != OUTCOME_LIMIT_REACHED;
    const char *unit = metric_unit(board->lot.metric);
    draw_standing(out, &report->standing);
    buffer_format(out, "It can reach %s%s.\n", is_whole ? "" : "at least ",
                  count_of((int64_t)analysis->reachable, "state").text);
    buffer_format(out, "Its fingerprint is %s.\n", fingerprint_name(report->fingerprint).text);
    if (!is_whole || analysis->distance_count == 0)
        return;
    buffer_format(out, "Shortest solutions: %s.\n", solutions_name(analysis).text);
    buffer_format(out, "\n%ss  states\n", unit);
    for (size_t i = 0; i < analysis->distance_count; i++)
        buffer_format(out, "%5zu  %6zu\n", i, analysis->distances[i]);
    buffer_format(out, "\nThe hardest takes %s:\n",
                  count_of((int64_t)analysis->distance_count - 1, unit).text);
    draw_board(out, board, &analysis->hardest);
}

static void tabulate_report(Buffer *out, const void *result)
{
    const Report *report = result;
    const Analysis *analysis = report->analysis;
    const bool is_whole = analysis->outcome != OUTCOME_LIMIT_REACHED;
    tabulate_standing(out, &report->standing);
    add_count_column(out, is_whole, (int64_t)analysis->reachable);
    buffer_add(next_column(out), is_whole ? solutions_name(analysis).text : "-");
    buffer_add(next_column(out), fingerprint_name(report->fingerprint).text);
}

bool analyze_board(Request *request)
{
    static const Writer writer = {put_report, draw_report, .row = tabulate_report};
    Board board;
    if (!read_board(request, &board))
        return false;
    const Analysis analysis = lot_analyze(&board.lot, request->effort, &request->findings);
    const Report report = {
        &board, board_standing(&board, analysis.outcome, &analysis.start, request->effort),
        &analysis, lot_fingerprint(&board.lot)};
    return request_reply(request, outcome_of_search(analysis.outcome), &writer, &report);
}
