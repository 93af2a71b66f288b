/* The JSON for a board's moves and for what a search made of it. */
#pragma once

#include "api/board.h"
#include "api/reply/buffer.h"
#include "puzzles/lot/answer.h"

typedef struct {
    const Board *board;
    Plan plan;
    bool with_states;
} BoardPlay;

/* What a search made of a board. It may be settled though the request as a whole is not. */
typedef struct {
    const Board *board;
    Outcome outcome; /* of the whole request */
    const LotAnswer *answer;
    const Effort *effort;
} Standing;

static inline Direction slide_direction(const Lot *lot, Slide slide)
{
    return direction_along(lot->cars[slide.car].vertical, slide.to - slide.from);
}

/* Sixteen hexadecimal digits. */
Sentence fingerprint_name(uint64_t fingerprint);

/* The members `car`, `direction`, `distance` and `delta`. */
void put_slide(Buffer *out, const Board *board, Slide slide);

/* The members `target` and, if the board has one, `goal`. */
void put_aim(Buffer *out, const Board *board);

/* The members `moves` and `steps`, then `actions` and `states`. */
void put_costs(Buffer *out, Plan plan);
void put_board_play(Buffer *out, const BoardPlay *play);

/* The members that go with the status when it is not `solved`: `reason`, or those of a limit. */
void put_limit_or_reason(Buffer *out, const Standing *standing);

/* For a reply without a solution in it: the optimum as `moves`, any limit or reason, and the aim.
 */
void put_standing(Buffer *out, const Standing *standing);
