#include "puzzles/lot/forward/census.h"

#include "puzzles/lot/forward/estimate.h"
#include "puzzles/lot/forward/stops.h"
#include "puzzles/lot/solve.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

enum {
    QUICK_WORDS = 1 << 17,
    QUICK_SET_UP = 20000,
    /* A state's parent and its slots in the hash table. Room to grow comes on top. */
    BYTES_BESIDE_A_STATE = 16,
};

bool census_open(Census *census, const Lot *lot, Effort *effort)
{
    placements_init(&census->placements, lot);
    memcpy(census->stops, census->placements.all, census->placements.words * sizeof(uint64_t));
    census->walk = (Walk){.bfs = bfs_open(census->placements.words, effort)};
    census->reachable = 1;
    census->is_complete = false;
    return effort_spend(effort, lot->car_count);
}

void census_close(Census *census)
{
    walk_close(&census->walk);
}

void census_keep_to_stops(Census *census)
{
    const Placements *placements = &census->placements;
    stops_find(placements, census->stops);
    for (int car = 0; car < placements->lot->car_count; car++)
        bits_add(census->stops, placement_of(placements, car, placements->lot->start.of[car]));
}

/* Raises `reachable` by the count, which has grown from `before`, and now and then by what the
 * newest state shows. The halves take far longer, so they are tried only when the count has
 * doubled. */
static void update_reachable(Census *census, size_t before)
{
    enum { STATES_BETWEEN_ESTIMATES = 4096, LEAST_FOR_HALVES = 1 << 16, SHARE_OF_A_HALF = 16 };
    const Bfs *bfs = &census->walk.bfs;
    const Placements *placements = &census->placements;
    const uint64_t *newest = bfs_state(bfs, bfs->count - 1);
    size_t by_cars = 0, by_halves = 0;
    if (bfs->count / STATES_BETWEEN_ESTIMATES > before / STATES_BETWEEN_ESTIMATES)
        by_cars = estimate_by_cars(placements, census->stops, newest, bfs->effort);
    if (bfs->count >= LEAST_FOR_HALVES && highest_bit(bfs->count) > highest_bit(before))
        by_halves = estimate_by_halves(placements, census->stops, newest,
                                       bfs->count / SHARE_OF_A_HALF, bfs->effort);
    census->reachable = MAX(MAX(census->reachable, bfs->count), MAX(by_cars, by_halves));
}

/* A wide lot may show that it has too many states before a walk is even set up. */
static bool open_walk(Census *census, size_t max_states)
{
    const Placements *placements = &census->placements;
    Effort *effort = census->walk.bfs.effort;
    uint64_t start[MAX_PLACEMENT_WORDS];
    placements_encode(placements, &placements->lot->start, start);
    if (placements->words > 1)
        census->reachable = estimate_by_cars(placements, census->stops, start, effort);
    return census->reachable <= max_states &&
           walk_open(&census->walk, placements, start, census->stops, NULL, effort);
}

/* Walks until it has every state, or knows of more than `max_states`. */
static bool find_states(Census *census, size_t max_states)
{
    Walk *walk = &census->walk;
    if (!walk->placements && !open_walk(census, max_states))
        return false;
    for (size_t before = walk->bfs.count; walk->bfs.effort->halt == HALT_NONE &&
                                          census->reachable <= max_states && walk_advance(walk);
         before = walk->bfs.count)
        update_reachable(census, before);
    return bfs_is_exhausted(&walk->bfs);
}

bool census_take(Census *census, size_t max_states)
{
    Walk *walk = &census->walk;
    if (census->is_complete || walk->bfs.effort->halt != HALT_NONE)
        return census->is_complete;
    const size_t most =
        CENSUS_MAX_BYTES / (census->placements.words * sizeof(uint64_t) + BYTES_BESIDE_A_STATE);
    if (!find_states(census, MIN(max_states, most))) {
        if (max_states >= most)
            effort_halt(walk->bfs.effort, HALT_TOO_LARGE); /* unless another cause came first */
        return false;
    }
    assert(census->reachable == walk->bfs.count);
    if (!walk_restart_from_solved(walk))
        return false;
    while (walk_advance(walk)) {
    }
    census->is_complete = bfs_is_exhausted(&walk->bfs);
    return census->is_complete;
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

/* The states on shortest solutions, in the order of their distance from the start. */
typedef struct {
    double *ways; /* from the start to each state of the census */
    uint32_t *queue;
    size_t count;
} Paths;

/* Adds the ways to a state to those of each neighbour below `nearer_end`, so nearer to solved. */
static void extend_paths(const Census *census, Paths *paths, size_t index, size_t nearer_end)
{
    uint32_t found[MAX_PLACEMENTS];
    for (size_t i = walk_find_neighbours(&census->walk, index, found); i-- > 0;) {
        if (found[i] >= nearer_end)
            continue;
        if (paths->ways[found[i]] == 0)
            paths->queue[paths->count++] = found[i];
        paths->ways[found[i]] += paths->ways[index];
    }
}

double census_count_solutions(Census *census)
{
    Bfs *bfs = &census->walk.bfs;
    const Lot *lot = census->placements.lot;
    if (census_layers(census) == 0)
        return 0;
    const uint32_t start = index_of(census, &lot->start);
    Paths paths = {arena_take_zeroed(&bfs->arena, start + 1, sizeof *paths.ways),
                   arena_take(&bfs->arena, start + 1, sizeof *paths.queue), 1};
    if (!paths.ways || !paths.queue) {
        effort_halt(bfs->effort, HALT_MEMORY);
        return -1;
    }
    paths.ways[start] = 1;
    paths.queue[0] = start;
    size_t head = 0;
    for (size_t distance = bfs_depth_of(bfs, start); distance > 0; distance--)
        for (const size_t end = paths.count; head < end; head++) {
            extend_paths(census, &paths, paths.queue[head], bfs_layer_start(bfs, distance));
            if (!effort_spend(bfs->effort, 1))
                return -1;
        }
    double solutions = 0;
    for (; head < paths.count; head++)
        solutions += paths.ways[paths.queue[head]];
    return solutions;
}

static LotAnswer answer_by_census(const Census *census, Arena *arena)
{
    const Lot *lot = census->placements.lot;
    const Bfs *bfs = &census->walk.bfs;
    LotAnswer answer = {.arena = arena, .effort = bfs->effort};
    const int distance = census_distance(census, &lot->start);
    bounds_raise(&answer.bounds, distance, bfs->effort);
    Plan *plan = &answer.plan;
    plan->slides = arena_take(arena, distance, sizeof *plan->slides);
    if (!plan->slides) {
        effort_halt(bfs->effort, HALT_MEMORY);
        return answer;
    }
    for (size_t at = index_of(census, &lot->start); bfs->parents[at] != BFS_NONE;
         at = bfs->parents[at])
        plan->slides[plan->count++] = placements_slide(&census->placements, bfs_state(bfs, at),
                                                       bfs_state(bfs, bfs->parents[at]));
    bounds_add_plan(&answer.bounds, distance, bfs->effort);
    answer_finish(&answer, lot);
    return answer;
}

LotAnswer census_solve(Census *census, Arena *arena)
{
    const Placements *placements = &census->placements;
    const bool is_quick = walk_set_up_work(placements) <= QUICK_SET_UP &&
                          census_take(census, QUICK_WORDS / placements->words);
    /* A search can also say why a lot is unsolvable. */
    return is_quick && census_layers(census) > 0
               ? answer_by_census(census, arena)
               : lot_solve(placements->lot, census->walk.bfs.effort, arena);
}
