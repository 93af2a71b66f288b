#include "api/reply/board/reason.h"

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

Sentence stuck_reason(const Board *board, const Stuck *stuck)
{
    return say("Car %s cannot reach %s: %s.", id_name(board->ids[board->lot.target]).text,
               goal_name(board).text, stuck_cause(board, stuck).text);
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
