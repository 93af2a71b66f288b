#include "api/reply/board/solution.h"

#include "api/reply/board/reason.h"
#include "api/reply/board/state.h"
#include "api/reply/json.h"
#include "api/reply/outcome.h"

#include <inttypes.h>

/* This is most of a reply, so what lies between the values is copied in whole pieces. */
void put_slide(Buffer *out, const Board *board, Slide slide)
{
    const Direction direction = slide_direction(&board->lot, slide);
    const int distance = slide_distance(slide);
    put_id(put_key(out, "car"), board->ids[slide.car]);
    buffer_add(out, ",\"direction\":\"");
    buffer_add(out, direction_names[direction]);
    buffer_add(out, "\",\"distance\":");
    buffer_add_integer(out, distance);
    buffer_add(out, ",\"delta\":");
    buffer_add_integer(out, (int64_t)distance * direction_delta(direction, &board->lot));
}

Sentence fingerprint_name(uint64_t fingerprint)
{
    return say("%016" PRIx64, fingerprint);
}

void put_aim(Buffer *out, const Board *board)
{
    put_id(put_key(out, "target"), board->ids[board->lot.target]);
    if (board->has_goal)
        put_pair(put_key(out, "goal"), board->goal.row, board->goal.col);
}

void put_costs(Buffer *out, Plan plan)
{
    put_integer(put_key(out, "moves"), plan_cost(plan, METRIC_MOVES));
    put_integer(put_key(out, "steps"), plan_cost(plan, METRIC_STEPS));
}

void put_board_play(Buffer *out, const BoardPlay *play)
{
    put_raw(put_key(out, "actions"), "[");
    for (size_t i = 0; i < play->plan.count && !out->failed; i++) {
        put_raw(out, "{");
        put_slide(out, play->board, play->plan.slides[i]);
        put_end(out, "}");
    }
    put_end(out, "]");
    if (play->with_states)
        put_board_states(out, play->board, play->plan);
}

void put_limit_or_reason(Buffer *out, const Standing *standing)
{
    const LotAnswer *answer = standing->answer;
    if (standing->outcome == OUTCOME_LIMIT_REACHED)
        put_limit(out, standing->effort, answer->bounds.lower_bound);
    if (answer->bounds.outcome == OUTCOME_UNSOLVABLE)
        put_string(put_key(out, "reason"),
                   text_of(stuck_reason(standing->board, &answer->stuck).text));
}

void put_standing(Buffer *out, const Standing *standing)
{
    const LotAnswer *answer = standing->answer;
    put_count(put_key(out, "moves"), answer->bounds.outcome == OUTCOME_SOLVED,
              answer->bounds.lower_bound);
    put_limit_or_reason(out, standing);
    put_aim(out, standing->board);
}
