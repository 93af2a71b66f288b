#include "puzzles/lot/forward/forward.h"

#include "puzzles/lot/forward/stops.h"
#include "puzzles/lot/forward/walk.h"

/* It retires at this size, well before it could starve the other engines of memory. */
enum { MOST_BYTES = 64 << 20 };

typedef struct {
    LotProblem *problem;
    Walk walk;
} Forward;

static void close_forward(void *state)
{
    Walk walk = ((Forward *)state)->walk; /* its arena holds the state */
    walk_close(&walk);
}

static void *open_forward(void *shared)
{
    LotProblem *problem = shared;
    uint64_t start[MAX_PLACEMENT_WORDS], stops[MAX_PLACEMENT_WORDS];
    placements_encode(problem->placements, &problem->lot->start, start);
    stops_find(problem->placements, stops);
    Walk walk;
    Forward *forward = walk_open(&walk, problem->placements, start, stops,
                                 problem->placements->goal, problem->effort)
                           ? arena_take(&walk.bfs.arena, 1, sizeof *forward)
                           : NULL;
    if (forward) {
        *forward = (Forward){problem, walk};
    } else {
        effort_halt(problem->effort, HALT_MEMORY); /* unless another cause came first */
        walk_close(&walk);
    }
    return forward;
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

/* Supposes that the layers go on growing as the last two did, but a little less each time. */
uint64_t forward_work_left(const LotProblem *problem)
{
    enum { WORK_PER_WORD = 3, ONE = 256, SLOWING = 220 };
    const uint64_t hopeless = UINT32_MAX;
    if (problem->forward_layers[1] == 0)
        return hopeless;
    uint64_t layer = problem->forward_layers[0], states = layer;
    uint64_t growth = layer * ONE / problem->forward_layers[1];
    for (int depth = problem->forward_depth;
         depth <= problem->answer->bounds.lower_bound && states < hopeless; depth++) {
        growth = growth > ONE ? ONE + (growth - ONE) * SLOWING / ONE : ONE;
        layer = layer * growth / ONE;
        states += layer;
    }
    return states * problem->placements->words * WORK_PER_WORD;
}

static void report_layers(const Bfs *bfs, LotProblem *problem)
{
    problem->forward_depth = (int)bfs->depth;
    for (size_t back = 0; back < 2 && back < bfs->depth; back++)
        problem->forward_layers[back] =
            bfs->layer_ends[bfs->depth - back] - bfs_layer_start(bfs, bfs->depth - back);
}

static bool run_forward(void *state, uint64_t work)
{
    LotProblem *problem = ((Forward *)state)->problem;
    Walk *walk = &((Forward *)state)->walk;
    const uint64_t work_before = problem->effort->work;
    while (problem->effort->work - work_before < work && walk_advance(walk)) {
    }
    if (bfs_is_exhausted(&walk->bfs)) {
        bounds_prove_unsolvable(&problem->answer->bounds, problem->effort);
        return false;
    }
    /* No state of an earlier layer was one move from solved. */
    bounds_raise(&problem->answer->bounds, (int)walk->bfs.depth + 1, problem->effort);
    report_layers(&walk->bfs, problem);
    if (walk->last_state != BFS_NONE && !offer_path(walk, problem->answer))
        return effort_halt(problem->effort, HALT_MEMORY);
    return walk->bfs.count * (walk->bfs.words + 2) * sizeof(uint64_t) < MOST_BYTES;
}

const Engine forward_engine = {open_forward, run_forward, close_forward};
