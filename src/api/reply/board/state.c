/* A slide changes little, so each state is a copy of the one before with the change made. */
#include "api/reply/board/state.h"

#include "api/reply/board/grid.h"
#include "api/reply/board/list.h"
#include "api/reply/json.h"
#include "api/reply/states.h"

typedef struct {
    const Board *board;
    const Slide *slides;
    Positions positions;
    GridStencil grid;
    ListStencil list;
} Walk;

static void put_next_state(Buffer *out, void *context, size_t index)
{
    Walk *walk = context;
    const Board *board = walk->board;
    const Slide *slide = index > 0 ? &walk->slides[index - 1] : NULL;
    if (slide)
        walk->positions.of[slide->car] = slide->to;
    else
        walk->grid.is_regular = true;

    put_comma(out);
    if (board_is_list(board) && slide)
        add_next_list(out, board, *slide, &walk->list);
    else if (board_is_list(board))
        add_list(out, board, &walk->positions, &walk->list);
    else if (walk->grid.is_regular && slide)
        add_next_grid(out, board, *slide, &walk->grid);
    else
        add_grid(out, board, &walk->positions, &walk->grid);
}

void put_board_state(Buffer *out, const Board *board, const Positions *positions)
{
    Walk walk = {.board = board, .positions = *positions};
    put_next_state(out, &walk, 0);
}

void put_board_states(Buffer *out, const Board *board, Plan plan)
{
    Walk walk; /* the stencils need no clearing */
    walk.board = board;
    walk.slides = plan.slides;
    walk.positions = board->lot.start;
    put_states(out, plan.count + 1, put_next_state, &walk);
}

bool board_states_fit(Buffer *out, const Board *board, size_t count)
{
    const size_t start = out->size;
    put_board_state(out, board, &board->lot.start);
    const size_t each = out->size - start;
    out->size = start;
    return each * count <= MAX_STATES_BYTES;
}
