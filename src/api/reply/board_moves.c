/* A board's moves as JSON, and the sentences that say what stops a car. */
#include "api/reply/board.h"
#include "api/reply/json.h"

#include <inttypes.h>

static Sentence goal_name(const Board *board)
{
    static const char *const edges[] = {"left", "right", "top", "bottom"};
    return board->has_goal ? say("the goal at %s", cell_name(board->goal).text)
                           : say("the %s edge", edges[board->exit]);
}

static Sentence car_names(const Board *board, const Stuck *stuck)
{
    enum { MOST_SHOWN = 6 };
    const int shown = stuck->car_count < MOST_SHOWN ? stuck->car_count : MOST_SHOWN;
    Sentence list = {""};
    for (int i = 0; i < shown; i++) {
        const bool is_the_rest = i == shown - 1 && stuck->car_count > shown;
        const Sentence item = is_the_rest ? say("%d more", stuck->car_count - i)
                                          : id_name(board->ids[stuck->cars[i]]);
        list_add(&list, item.text, i, shown, "and");
    }
    return say("%s %s", shown == 1 ? "car" : "cars", list.text);
}

static Sentence stuck_cause(const Board *board, const Stuck *stuck)
{
    const bool is_one = stuck->car_count == 1;
    switch (stuck->kind) {
    case STUCK_BEHIND_WALL:
        return say("the wall at %s is in its way", cell_name(stuck->wall).text);
    case STUCK_BEHIND_CARS:
        return say("%s %s ahead of it in the same line", car_names(board, stuck).text,
                   is_one ? "lies" : "lie");
    case STUCK_JAMMED:
        return say("%s can never %sbe out of its way", car_names(board, stuck).text,
                   is_one ? "" : "all ");
    default:
        return say("a complete search found no moves that clear its way");
    }
}

Standing board_standing(const Board *board, Outcome outcome, const LotAnswer *answer,
                        const Effort *effort)
{
    Standing standing = {outcome, answer->bounds, effort, .unit = metric_unit(board->lot.metric)};
    if (answer->bounds.outcome == OUTCOME_UNSOLVABLE)
        standing.reason =
            say("Car %s cannot reach %s: %s.", id_name(board->ids[board->lot.target]).text,
                goal_name(board).text, stuck_cause(board, &answer->stuck).text);
    return standing;
}

Sentence obstacle_name(const Board *board, Obstacle obstacle)
{
    if (obstacle.kind == OBSTACLE_EDGE)
        return say("the edge of the grid");
    if (obstacle.kind == OBSTACLE_WALL)
        return say("the wall at %s", cell_name(obstacle.cell).text);
    return say("car %s at %s", id_name(board->ids[obstacle.car]).text,
               cell_name(obstacle.cell).text);
}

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
