#include "puzzles/lot/forward/census.h"

#include "puzzles/lot/order.h"

#include <sys/param.h>

bool census_open(Census *census, const Lot *lot, Effort *effort)
{
    placements_init(&census->placements, lot);
    census->reachable = 1;
    return walk_open(&census->walk, &census->placements, NULL, effort);
}

void census_close(Census *census)
{
    walk_close(&census->walk);
}

bool census_take(Census *census, size_t max_states)
{
    Walk *walk = &census->walk;
    while (walk->bfs.effort->halt == HALT_NONE && walk->bfs.count <= max_states &&
           walk_advance(walk)) {
    }
    census->reachable = MAX(census->reachable, walk->bfs.count);
    if (!bfs_is_exhausted(&walk->bfs) || !walk_restart_from_solved(walk))
        return false;
    while (walk_advance(walk)) {
    }
    return bfs_is_exhausted(&walk->bfs);
}

bool census_take_quickly(Census *census)
{
    enum { QUICK_WORDS = 1 << 17 };
    return census_take(census, QUICK_WORDS / census->placements.words);
}

size_t census_layers(const Census *census)
{
    return census->walk.bfs.count > 0 ? census->walk.bfs.depth + 1 : 0;
}

size_t census_count_at(const Census *census, size_t distance)
{
    return census->walk.bfs.layer_ends[distance] - bfs_layer_start(&census->walk.bfs, distance);
}

Positions census_state_at(const Census *census, size_t distance, size_t index)
{
    const Bfs *bfs = &census->walk.bfs;
    Positions positions = {0};
    placements_decode(&census->placements, bfs_state(bfs, bfs_layer_start(bfs, distance) + index),
                      &positions);
    return positions;
}

static uint32_t index_of(const Census *census, const Positions *positions)
{
    uint64_t state[MAX_PLACEMENT_WORDS];
    placements_encode(&census->placements, positions, state);
    return bfs_find(&census->walk.bfs, state);
}

int census_distance(const Census *census, const Positions *positions)
{
    return (int)bfs_depth_of(&census->walk.bfs, index_of(census, positions));
}

LotAnswer census_answer(const Census *census, Arena *arena)
{
    const Lot *lot = census->placements.lot;
    const Bfs *bfs = &census->walk.bfs;
    if (census_layers(census) == 0)
        return (LotAnswer){.outcome = OUTCOME_UNSOLVABLE, .arena = arena};
    const int distance = census_distance(census, &lot->start);
    Plan plan = {.slides = arena_take(arena, distance, sizeof *plan.slides)};
    if (!plan.slides) {
        effort_halt(bfs->effort, HALT_MEMORY);
        return (LotAnswer){.lower_bound = distance, .arena = arena};
    }
    for (size_t at = index_of(census, &lot->start); bfs->parents[at] != BFS_NONE;
         at = bfs->parents[at])
        plan.slides[plan.count++] = placements_slide(&census->placements, bfs_state(bfs, at),
                                                     bfs_state(bfs, bfs->parents[at]));
    order_plan(lot, &plan);
    return (LotAnswer){.bounds = {OUTCOME_SOLVED, distance, true, distance}, .plan = plan, .arena = arena};
}
