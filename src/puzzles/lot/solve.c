#include "puzzles/lot/solve.h"

#include "puzzles/lot/forward.h"
#include "puzzles/lot/order.h"

LotAnswer lot_solve(const Lot *lot, Effort *effort, Arena *arena)
{
    LotAnswer answer = {.arena = arena};
    if (lot_is_goal(lot, lot->start.of[lot->target])) {
        answer.outcome = OUTCOME_SOLVED;
        answer.has_plan = true;
        return answer;
    }
    answer.lower_bound = 1;
    Placements placements;
    placements_init(&placements, lot);
    Walk walk;
    if (forward_open(&walk, &placements, effort))
        forward_run(&walk, UINT64_MAX, &answer);
    walk_close(&walk);
    order_plan(lot, &answer.plan);
    return answer;
}
