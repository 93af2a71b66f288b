/* Plays an answer on its board by the plain rules, and says where and why it fails. */
#include "api/reply/board.h"
#include "api/request/actions/actions.h"

/* On false it sets the reason, and the obstacle if there is one. */
static bool is_legal(const Board *board, const Positions *positions, BoardAction action,
                     Obstacle *obstacle, Sentence *reason)
{
    static const char *const flaws[] = {
        [FLAW_NO_CHANGE] = "No car moves: the state is the same as the one before.",
        [FLAW_SEVERAL_CARS] = "More than one car moves between this state and the one before.",
        [FLAW_OTHER_CARS] = "The state does not have the board's walls and cars, each on its line.",
    };
    const char *way = direction_names[action.direction];
    if (action.flaw != FLAW_NONE) {
        *reason = say("%s", flaws[action.flaw]);
        return false;
    }
    if (action.car < 0) {
        *reason = say("There is no car %s on the board.", id_name(action.id).text);
        return false;
    }
    const bool vertical = board->lot.cars[action.car].vertical;
    if (action.distance == 0) {
        *reason = say("Car %s does not move: the distance is 0.", id_name(action.id).text);
        return false;
    }
    if (direction_is_vertical(action.direction) != vertical) {
        *reason = say("Car %s is %s, so it cannot move %s.", id_name(action.id).text,
                      orientation_name(vertical), way);
        return false;
    }
    *obstacle = lot_obstacle(&board->lot, positions, action.car,
                             direction_sign(action.direction) * action.distance);
    if (obstacle->kind == OBSTACLE_NONE)
        return true;
    *reason = say("Car %s cannot move %s %d: %s is in the way.", id_name(action.id).text, way,
                  action.distance, obstacle_name(board, *obstacle).text);
    return false;
}

static bool heads_for_exit(const Board *board, BoardAction action)
{
    const Lot *lot = &board->lot;
    const Car car = lot->cars[lot->target];
    if (action.flaw != FLAW_NONE || action.car != lot->target || action.distance == 0 ||
        direction_is_vertical(action.direction) != car.vertical)
        return false;
    const int end = direction_sign(action.direction) > 0 ? lot_line_length(lot, car) - 1 : 0;
    return board->has_goal ? cell_equals(board->goal, car_cell(car, end))
                           : board->exit == action.direction;
}

/* The last move may drive the target on through the exit, and counts as far as the edge. A target
 * that is at the edge already has nowhere to go. */
static void stop_at_edge(const Board *board, BoardActions *actions)
{
    const Lot *lot = &board->lot;
    if (actions->count == 0 || !heads_for_exit(board, actions->of[actions->count - 1]))
        return;
    BoardAction *last = &actions->of[actions->count - 1];
    int64_t position = lot->start.of[lot->target];
    for (const BoardAction *action = actions->of; action < last; action++)
        if (action->car == lot->target)
            position += (int64_t)direction_sign(action->direction) * action->distance;
    const int64_t room = direction_sign(last->direction) > 0 ? lot->goal_last - position
                                                             : position - lot->goal_first;
    if (0 < room && room < last->distance)
        last->distance = (int)room;
}

/* Fills `slides` with the legal start of the actions. */
static Obstacle play_actions(const Board *board, BoardActions actions, Slide *slides,
                             Verdict *verdict)
{
    Positions positions = board->lot.start;
    Obstacle obstacle = {.kind = OBSTACLE_NONE};
    size_t i = 0;
    for (; i < actions.count; i++) {
        const BoardAction action = actions.of[i];
        if (!is_legal(board, &positions, action, &obstacle, &verdict->reason))
            break;
        const int from = positions.of[action.car];
        positions.of[action.car] = from + direction_sign(action.direction) * action.distance;
        slides[i] = (Slide){action.car, from, positions.of[action.car]};
    }
    verdict->played = i;
    verdict->is_legal = i == actions.count;
    verdict->is_solved =
        verdict->is_legal && lot_is_goal(&board->lot, positions.of[board->lot.target]);
    return obstacle;
}

bool play_board_actions(Request *request, const Board *board, Plan *played, Verdict *verdict,
                        Obstacle *obstacle)
{
    BoardActions actions;
    if (!read_board_actions(request, board, &actions))
        return false;
    Slide *slides = pool_take(&request->pool, actions.count * sizeof *slides);
    if (!slides)
        return false;
    stop_at_edge(board, &actions);
    *verdict = (Verdict){.unit = metric_unit(board->lot.metric)};
    *obstacle = play_actions(board, actions, slides, verdict);
    *played = (Plan){slides, verdict->played};
    return true;
}
