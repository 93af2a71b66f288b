/* Breadth-first search of a garage without lanes, on the shared core.
 *
 * Each misplaced car must still move, so an arrangement is left out if its depth plus those cars
 * passes a bound. The bound rises by one until a plan fits. */
#include "puzzles/garage/no_lanes/no_lanes.h"
#include "puzzles/garage/packing.h"
#include "search/bfs.h"

#include <string.h>

typedef struct {
    const Garage *garage;
    Bfs bfs;
    size_t bound;
    Packing packing;
    uint32_t *spots; /* the state being expanded, unpacked */
} Search;

static bool is_misplaced(const Search *search, uint32_t kind, uint32_t spot)
{
    return kind != GARAGE_EMPTY && kind != search->garage->final[spot];
}

/* `length` is the least that a plan through the parent takes. */
static bool try_move(Search *search, size_t parent, size_t length, GarageMove move)
{
    Bfs *bfs = &search->bfs;
    const uint32_t kind = search->spots[move.from];
    if (!is_misplaced(search, kind, move.from) ||
        length + is_misplaced(search, kind, move.to) > search->bound)
        return true;
    if (!bfs_reserve(bfs, 1))
        return false;
    uint64_t *state = bfs_state(bfs, bfs->count);
    memcpy(state, bfs_state(bfs, parent), bfs->words * sizeof *state);
    play_packed(search->packing, state, move, kind);
    bfs->parents[bfs->count] = parent;
    return bfs_admit(bfs, 1);
}

/* The car that belongs in the spot goes first, so that the first shortest plan is the one that
 * circuits.c gives. */
static bool fill(Search *search, size_t parent, size_t length, uint32_t to)
{
    const Garage *garage = search->garage;
    for (int belongs = 1; belongs >= 0; belongs--)
        for (uint32_t from = 0; from < garage->spot_count; from++)
            if ((search->spots[from] == garage->final[to]) == belongs &&
                !try_move(search, parent, length, (GarageMove){from, to}))
                return false;
    return effort_spend(search->bfs.effort, 1 + garage->spot_count / 2);
}

static bool expand(void *context, size_t first, size_t end)
{
    Search *search = context;
    for (size_t index = first; index < end; index++) {
        size_t length = search->bfs.depth;
        for (uint32_t spot = 0; spot < search->garage->spot_count; spot++) {
            search->spots[spot] =
                packed_kind(search->packing, bfs_state(&search->bfs, index), spot);
            length += is_misplaced(search, search->spots[spot], spot);
        }
        for (uint32_t to = 0; to < search->garage->spot_count; to++)
            if (search->spots[to] == GARAGE_EMPTY && !fill(search, index, length, to))
                return false;
    }
    return true;
}

static void offer_path(const Search *search, size_t index, const GarageProblem *problem,
                       Arena *scratch)
{
    const size_t count = bfs_depth_of(&search->bfs, index);
    GarageMove *moves = arena_take(scratch, count, sizeof *moves);
    if (!moves)
        return;
    trace_moves(search->packing, &search->bfs, index, moves, count);
    if (garage_offer_plan(problem, moves, count))
        garage_rule_out_the_rest(problem);
}

void solve_by_breadth(const GarageProblem *problem, Arena *scratch)
{
    const Garage *garage = problem->garage;
    Search search = {.garage = garage,
                     .packing = packing_for(garage->spot_count, garage->kind_count)};
    const size_t words = search.packing.words;
    uint64_t *ends = arena_take(scratch, 2 * words, sizeof *ends);
    search.spots = arena_take(scratch, garage->spot_count, sizeof *search.spots);
    if (scratch->failed)
        return;
    pack_spots(search.packing, garage->initial, ends);
    pack_spots(search.packing, garage->final, ends + words);
    search.bfs = bfs_open(words, problem->effort);
    while (garage_is_open(problem) && !scratch->failed && bfs_add_root(&search.bfs, ends)) {
        search.bound = problem->answer->bounds.lower_bound;
        while (bfs_advance(&search.bfs, 1, expand, &search)) {
        }
        if (!garage_is_open(problem))
            break;
        const uint32_t found = bfs_find(&search.bfs, ends + words);
        if (found == BFS_NONE)
            garage_raise_bound(problem, search.bound + 1);
        else
            offer_path(&search, found, problem, scratch);
        bfs_close(&search.bfs);
    }
    bfs_close(&search.bfs);
}
