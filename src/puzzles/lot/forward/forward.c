#include "puzzles/lot/forward/forward.h"

bool forward_open(Walk *walk, const Placements *placements, Effort *effort)
{
    return walk_open(walk, placements, placements->goal, effort);
}

static bool offer_path(Walk *walk, LotAnswer *answer)
{
    const Bfs *bfs = &walk->bfs;
    Plan plan = {.count = bfs->depth + 1};
    plan.slides = arena_take(&walk->bfs.arena, plan.count, sizeof *plan.slides);
    if (!plan.slides)
        return false;
    plan.slides[bfs->depth] = walk->last_slide;
    for (size_t depth = bfs->depth, at = walk->last_state; depth-- > 0; at = bfs->parents[at])
        plan.slides[depth] = placements_slide(walk->placements, bfs_state(bfs, bfs->parents[at]),
                                              bfs_state(bfs, at));
    return answer_offer_plan(answer, walk->placements->lot, plan);
}

void forward_run(Walk *walk, uint64_t work, LotAnswer *answer)
{
    Effort *effort = walk->bfs.effort;
    const uint64_t work_before = effort->work;
    while (effort->work - work_before < work && walk_advance(walk)) {
    }
    if (bfs_is_exhausted(&walk->bfs)) {
        answer_rule_out_the_rest(answer, walk->placements->lot);
        return;
    }
    /* No state of an earlier layer was one move from solved. */
    answer_raise_bound(answer, walk->placements->lot, (int)walk->bfs.depth + 1);
    if (walk->last_state != BFS_NONE && !offer_path(walk, answer))
        effort_halt(effort, HALT_MEMORY);
}
