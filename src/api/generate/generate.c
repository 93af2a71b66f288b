/* /generate: a new puzzle with a given optimum. */
#include "api/generate/order.h"
#include "api/reply/board.h"
#include "api/reply/json.h"
#include "api/reply/outcome.h"

#include <inttypes.h>

/* In ascending order, and without 'X', 'o' and 'x', which could be read as something else. */
static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnpqrstuvwyz"
                              "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ"
                              "αβγδεζηθικλμξπρστφψω";

typedef struct {
    const Order *order;
    const Generated *generated;
    const Effort *effort;
    bool is_exhausted;
    BoardPlay play; /* with no board if there is no puzzle */
} Delivery;

static void name_board(Board *board, const Lot *lot, const Recipe *recipe)
{
    board->lot = *lot;
    board->has_goal = false;
    board->exit = direction_along(recipe->target_vertical, recipe->leaves_backward ? -1 : 1);
    board->form = FORM_TEXT;
    board->cell_separator = '\0';
    board->row_separator = '/';
    size_t at = 0;
    for (int car = 0; car < lot->car_count; car++) {
        const size_t first = at;
        text_next(text_of(letters), &at);
        board->ids[car] = id_of(text_slice(text_of(letters), first, at));
    }
    for (int row = 0; row < lot->rows; row++)
        for (int col = 0; col < lot->cols; col++)
            board->ground[row][col] =
                id_of(text_of(lot_has_wall(lot, (Cell){row, col}) ? "x" : "."));
}

static int optimum_of(const Delivery *delivery)
{
    return plan_cost(delivery->play.plan, delivery->order->recipe.metric);
}

static void put_puzzle(Buffer *out, const Delivery *delivery)
{
    const Board *board = delivery->play.board;
    put_board_state(put_key(out, "board"), board, &board->lot.start);
    put_costs(out, delivery->play.plan);
    put_aim(out, board);
    put_word(put_key(out, "exit"), direction_names[board->exit]);
    if (board->lot.metric == METRIC_STEPS)
        put_word(put_key(out, "metric"), "steps");
    put_word(put_key(out, "fingerprint"),
             fingerprint_name(delivery->generated->puzzle.fingerprint).text);
    put_board_play(out, &delivery->play);
}

static void put_delivery(Buffer *out, const void *result)
{
    const Delivery *delivery = result;
    put_integer(put_key(out, "seed"), (int64_t)delivery->order->seed);
    if (delivery->generated->outcome == OUTCOME_SOLVED) {
        put_puzzle(out, delivery);
    } else if (delivery->is_exhausted) {
        put_word(put_key(out, "limit"), "distinct");
        put_integer(put_key(out, "lower_bound"), 0);
    } else {
        put_limit(out, delivery->effort, optimum_of(delivery));
        if (delivery->play.board) {
            put_raw(put_key(out, "best"), "{");
            put_puzzle(out, delivery);
            put_end(out, "}");
        }
    }
}

static void draw_delivery(Buffer *out, const void *result)
{
    static const char *const exits[] = {"on the left", "on the right", "at the top",
                                        "at the bottom"};
    const Delivery *delivery = result;
    const BoardPlay *play = &delivery->play;
    buffer_format(out, "Seed %" PRId64 ". ", (int64_t)delivery->order->seed);
    if (delivery->generated->outcome != OUTCOME_SOLVED)
        buffer_format(out, "The search reached a limit, %s.\n",
                      play->board ? "and this is the nearest puzzle" : "and found no puzzle");
    if (!play->board)
        return;
    buffer_format(out, "Car A leaves %s in %s.\n", exits[play->board->exit],
                  costs_name(play->plan).text);
    if (play->with_states)
        draw_board_play(out, play);
    else
        draw_board(out, play->board, &play->board->lot.start);
}

static void explain_limit(Buffer *out, const Delivery *delivery)
{
    if (delivery->is_exhausted) {
        buffer_add(out, "No further distinct puzzle was found. Allow more `cars`, or a wider range "
                        "of `moves`.");
        return;
    }
    buffer_add(out, delivery->effort->halt == HALT_MEMORY
                        ? "The search ran out of memory."
                        : "The search ran out of time; `time_limit_ms` gives more.");
    if (delivery->play.board)
        buffer_format(out, " The nearest puzzle took %s.", costs_name(delivery->play.plan).text);
}

/* The columns of PACK_HEADER; or, with no puzzle to put in them, the reason. */
static void tabulate_delivery(Buffer *out, const void *result)
{
    const Delivery *delivery = result;
    const Board *board = delivery->play.board;
    if (delivery->generated->outcome != OUTCOME_SOLVED) {
        explain_limit(next_column(out), delivery);
        return;
    }
    add_count_column(out, true, optimum_of(delivery));
    draw_board_on_one_line(next_column(out), board);
    buffer_format(out, "\tA\t%s\t%s", direction_names[board->exit],
                  fingerprint_name(delivery->generated->puzzle.fingerprint).text);
    buffer_add(next_column(out), board->lot.metric == METRIC_STEPS ? "steps" : "moves");
}

bool reply_generated(Request *request, const Order *order, const Generated *generated,
                     bool is_exhausted)
{
    static const Writer writer = {put_delivery, draw_delivery, .row = tabulate_delivery};
    Board board;
    Delivery delivery = {order, generated, request->effort, is_exhausted, {0}};
    if (generated->has_puzzle) {
        name_board(&board, &generated->puzzle.lot, &order->recipe);
        delivery.play = (BoardPlay){&board, generated->puzzle.plan, request_wants_states(request)};
    }
    return request_reply(request, outcome_of_search(generated->outcome), &writer, &delivery);
}

bool generate_board(Request *request)
{
    Order order;
    if (!read_order(request, &order))
        return false;
    const Generated generated =
        lot_generate(&order.recipe, order.seed, request->effort, &request->findings);
    return reply_generated(request, &order, &generated, false);
}
