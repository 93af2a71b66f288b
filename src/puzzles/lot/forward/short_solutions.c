#include "puzzles/lot/forward/short_solutions.h"

bool short_solutions_open(ShortSolutions *solutions, const Placements *placements,
                          const uint64_t *stops, Effort *effort)
{
    uint64_t start[MAX_PLACEMENT_WORDS];
    placements_encode(placements, &placements->lot->start, start);
    solutions->onward = NULL;
    return walk_open(&solutions->walk, placements, start, stops, NULL, effort);
}

void short_solutions_close(ShortSolutions *solutions)
{
    walk_close(&solutions->walk);
}

/* How many states lie within this many moves of the start. */
static size_t count_within(const Bfs *bfs, size_t moves)
{
    return moves > bfs->depth ? bfs->count : bfs->layer_ends[moves];
}

/* Queues the solved states before `end`, and returns how many they are. */
static size_t queue_solved(ShortSolutions *solutions, size_t end, uint32_t *queue)
{
    enum { STATES_PER_UNIT = 4 };
    const Bfs *bfs = &solutions->walk.bfs;
    size_t count = 0;
    for (size_t i = 0; i < bfs->count && effort_spend(bfs->effort, i % STATES_PER_UNIT == 0); i++) {
        const bool is_solved =
            i < end &&
            bits_intersect(bfs_state(bfs, i), solutions->walk.placements->goal, bfs->words);
        solutions->onward[i] = is_solved ? i : BFS_NONE;
        queue[count] = i;
        count += is_solved;
    }
    return count;
}

static bool search_back(ShortSolutions *solutions, size_t longest)
{
    Bfs *bfs = &solutions->walk.bfs;
    solutions->onward = arena_take(&bfs->arena, bfs->count, sizeof *solutions->onward);
    uint32_t *queue = arena_take(&bfs->arena, bfs->count, sizeof *queue);
    if (!solutions->onward || !queue)
        return effort_halt(bfs->effort, HALT_MEMORY);
    size_t head = 0, count = queue_solved(solutions, count_within(bfs, longest), queue);
    for (size_t distance = 1; distance < longest; distance++) {
        const size_t near_enough = count_within(bfs, longest - distance);
        for (const size_t end = count; head < end && effort_spend(bfs->effort, 1); head++) {
            uint32_t found[MAX_PLACEMENTS];
            for (size_t i = walk_find_neighbours(&solutions->walk, queue[head], found); i-- > 0;)
                if (found[i] < near_enough && solutions->onward[found[i]] == BFS_NONE) {
                    solutions->onward[found[i]] = queue[head];
                    queue[count++] = found[i];
                }
        }
    }
    return bfs->effort->halt == HALT_NONE;
}

bool short_solutions_find(ShortSolutions *solutions, size_t longest, uint64_t work)
{
    const Bfs *bfs = &solutions->walk.bfs;
    const uint64_t end = bfs->effort->work + work;
    while (bfs->depth < longest && bfs->effort->work < end && walk_advance(&solutions->walk)) {
    }
    return (bfs->depth >= longest || bfs_is_exhausted(bfs)) && search_back(solutions, longest);
}

bool short_solutions_plan(const ShortSolutions *solutions, const Positions *from, Plan *plan)
{
    const Walk *walk = &solutions->walk;
    uint64_t state[MAX_PLACEMENT_WORDS];
    placements_encode(walk->placements, from, state);
    uint32_t at = bfs_find(&walk->bfs, state);
    if (at == BFS_NONE || solutions->onward[at] == BFS_NONE)
        return false;
    for (plan->count = 0; solutions->onward[at] != at; at = solutions->onward[at])
        plan->slides[plan->count++] =
            placements_slide(walk->placements, bfs_state(&walk->bfs, at),
                             bfs_state(&walk->bfs, solutions->onward[at]));
    return true;
}
