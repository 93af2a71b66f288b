/* POST /generate: a new puzzle with a given optimum. */
#include "puzzles/lot/generator/generate.h"
#include "api/endpoint.h"
#include "api/entropy.h"
#include "api/reply/board/drawing.h"
#include "api/reply/board/state.h"
#include "api/reply/json.h"
#include "api/reply/outcome.h"
#include "api/request/request.h"

#include <inttypes.h>

/* In ascending order, and without 'X', 'o' and 'x', which could be read as something else. */
static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnpqrstuvwyz~";
_Static_assert(sizeof letters > GENERATE_MAX_CARS, "every car needs a letter");

static bool read_side(Request *request, Field field, int *side)
{
    *side = (int)fields_number(&request->fields, field, BOARD_DEFAULT_SIDE);
    const Place place = fields_place(&request->fields, field);
    return *side >= GENERATE_MIN_SIDE ||
           refuse(request, PROBLEM_INVALID_FIELD, &place,
                  "`%s` must be at least %d for a puzzle to fit.", place.key, GENERATE_MIN_SIDE);
}

static bool read_recipe(Request *request, Recipe *recipe)
{
    const Fields *fields = &request->fields;
    if (!fields_require(request, fields, ONLY(FIELD_MOVES)) ||
        !read_side(request, FIELD_ROWS, &recipe->rows) ||
        !read_side(request, FIELD_COLS, &recipe->cols))
        return false;
    recipe->moves = (int)fields->of[FIELD_MOVES].number;
    recipe->walls = (int)fields_number(fields, FIELD_WALL_COUNT, 0);
    /* A seed that we pick must survive clients whose numbers are doubles. */
    recipe->seed = fields_have(fields, FIELD_SEED) ? (uint64_t)fields->of[FIELD_SEED].number
                                                   : (uint32_t)entropy();
    const int most_walls = recipe->rows * recipe->cols / 4;
    const Place place = fields_place(fields, FIELD_WALL_COUNT);
    return recipe->walls <= most_walls ||
           refuse(request, PROBLEM_INVALID_FIELD, &place,
                  "`walls` may be at most %d, a quarter of the cells.", most_walls);
}

static void name_board(Board *board, const Lot *lot)
{
    board->lot = *lot;
    board->has_goal = false;
    board->exit = RIGHT;
    board->form = FORM_TEXT;
    board->cell_separator = '\0';
    board->row_separator = '/';
    for (int car = 0; car < lot->car_count; car++)
        board->ids[car] = id_of((Text){&letters[car], 1});
    for (int row = 0; row < lot->rows; row++)
        for (int col = 0; col < lot->cols; col++)
            board->ground[row][col] =
                id_of(text_of(lot_has_wall(lot, (Cell){row, col}) ? "x" : "."));
}

static void put_puzzle(Buffer *out, const BoardPlay *play)
{
    put_board_state(put_key(out, "board"), play->board, &play->board->lot.start);
    put_costs(out, play->plan);
    put_aim(out, play->board);
    put_board_play(out, play);
}

static void put_generated(Buffer *out, const Generated *generated, const BoardPlay *play,
                          const Effort *effort)
{
    if (generated->outcome == OUTCOME_SOLVED) {
        put_puzzle(out, play);
        return;
    }
    put_limit(out, effort, (int64_t)play->plan.count);
    if (play->board) {
        put_raw(put_key(out, "best"), "{");
        put_puzzle(out, play);
        put_end(out, "}");
    }
}

static void draw_generated(Buffer *out, const Generated *generated, const BoardPlay *play)
{
    if (generated->outcome != OUTCOME_SOLVED)
        buffer_format(out, "The search reached a limit, %s.\n",
                      play->board ? "and this is the nearest puzzle" : "and found no puzzle");
    if (!play->board)
        return;
    buffer_format(out, "Car A leaves on the right in %s.\n", costs_name(play->plan).text);
    if (play->with_states)
        draw_board_play(out, play);
    else
        draw_board(out, play->board, &play->board->lot.start);
}

static bool generate(Request *request)
{
    Recipe recipe;
    if (!read_recipe(request, &recipe))
        return false;
    const Generated generated = lot_generate(&recipe, request->effort, &request->findings);
    Board board;
    BoardPlay play = {0};
    if (generated.answer.outcome == OUTCOME_SOLVED) {
        name_board(&board, &generated.lot);
        play = (BoardPlay){&board, generated.answer.plan, request_wants_states(request)};
    }

    Buffer *out = request_answer(request, outcome_of_search(generated.outcome));
    if (reply_is_text(request->call)) {
        buffer_format(out, "Seed %" PRId64 ". ", (int64_t)recipe.seed);
        draw_generated(out, &generated, &play);
    } else {
        put_integer(put_key(out, "seed"), (int64_t)recipe.seed);
        put_generated(out, &generated, &play, request->effort);
    }
    return true;
}

void endpoint_generate(const Call *call, Effort *effort, Reply *reply)
{
    const FieldSet known = FIELDS(FIELD_ROWS, FIELD_COLS) | FIELDS(FIELD_MOVES, FIELD_SEED);
    request_serve(call, effort, reply, known, generate);
}
