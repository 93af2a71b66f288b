/* Breadth-first search from both ends until they meet, on the shared core.
 *
 * An arrangement is left out if its depth plus its estimate passes a limit, which rises until the
 * ends meet. Every plan within the limit survives on both sides, so the first meeting is a shortest
 * plan. A goal with "*" is no one arrangement, so then only the forward side grows.
 *
 * It never visits an arrangement twice. That wins where the estimate is weak and the arrangements
 * are few, and lets it prove that there is no plan. */
#include "puzzles/garage/engines.h"
#include "puzzles/garage/packing.h"
#include "puzzles/garage/rearrange/area.h"
#include "puzzles/garage/rearrange/estimate.h"
#include "search/bfs.h"

#include <string.h>

enum { FORWARD, BACKWARD, SIDES };
enum {
    SPOTS_PER_BATCH = 1 << 10,
    WORDS_PER_ADMISSION = 1 << 12,
    OVERHEAD_PER_STATE = 16, /* bytes */
    MODEST_BYTES = 256 << 20,
};

typedef struct {
    Estimate estimate; /* to the other end */
    int64_t offset;    /* what the estimate adds to the cars' costs */
    Bfs bfs;
    /* The least estimated length of an arrangement past the limit; INT64_MAX if there is none. */
    int64_t least_left_out;
} Front;

typedef struct {
    const GarageProblem *problem;
    const Garage *garage;
    Arena arena;
    size_t most_states;
    Packing packing;

    Front fronts[SIDES];
    int side_count, side; /* which grows now */
    int64_t limit, slack;
    size_t states_before; /* in the last round */

    /* The state being expanded. The packed copy stays put when the queue moves. */
    uint32_t *spots, parent;
    uint64_t *packed;
    int64_t estimate;
    size_t written;
    Area area;
} Search;

/* ---- Meeting ---- */

static bool is_goal(const Search *search, const uint64_t *state)
{
    for (uint32_t spot = 0; spot < search->garage->spot_count; spot++)
        if (!garage_suits(search->garage->final[spot], packed_kind(search->packing, state, spot)))
            return false;
    return true;
}

/* `meeting` has the shared state's index on each side. */
static void offer_meeting(Search *search, const size_t *meeting)
{
    const Bfs *forward = &search->fronts[FORWARD].bfs, *backward = &search->fronts[BACKWARD].bfs;
    const size_t middle = bfs_depth_of(forward, meeting[FORWARD]);
    const size_t count =
        middle + (search->side_count > 1 ? bfs_depth_of(backward, meeting[BACKWARD]) : 0);
    GarageMove *moves = arena_take(&search->arena, count, sizeof *moves);
    if (!moves) {
        effort_halt(search->problem->effort, HALT_MEMORY);
        return;
    }
    trace_moves(search->packing, forward, meeting[FORWARD], moves, middle);
    for (size_t i = middle, at = meeting[BACKWARD]; i < count; at = backward->parents[at])
        moves[i++] = move_between(search->packing, bfs_state(backward, at),
                                  bfs_state(backward, backward->parents[at]));
    if (garage_offer_plan(search->problem, moves, count))
        garage_raise_bound(search->problem, count);
}

/* Keeps the states just written that are new. False if one ends the search, or at a limit. */
static bool admit(Search *search)
{
    const int side = search->side;
    Bfs *bfs = &search->fronts[side].bfs;
    const size_t first = bfs->count, written = search->written;
    search->written = 0;
    if (!bfs_admit(bfs, written))
        return false;
    for (size_t i = first; i < bfs->count; i++) {
        size_t meeting[SIDES] = {i, i};
        if (search->side_count > 1)
            meeting[!side] = bfs_find(&search->fronts[!side].bfs, bfs_state(bfs, i));
        if (search->side_count > 1 ? meeting[!side] != BFS_NONE
                                   : is_goal(search, bfs_state(bfs, i))) {
            offer_meeting(search, meeting);
            return false;
        }
    }
    return effort_spend(bfs->effort,
                        (bfs->count - first) * (1 + bfs->words / 2 + (bfs->count >> 17 != 0) * 3));
}

/* ---- Expanding ---- */

static bool try_move(Search *search, GarageMove move)
{
    Front *front = &search->fronts[search->side];
    Bfs *bfs = &front->bfs;
    const uint32_t kind = search->spots[move.from];
    const int64_t estimate = search->estimate + estimate_change(&front->estimate, kind, move);
    const int64_t length = (int64_t)bfs->depth + 1 + (estimate > 0 ? estimate : 0);
    if (length > search->limit) {
        front->least_left_out = length < front->least_left_out ? length : front->least_left_out;
        return true;
    }
    if (!bfs_reserve(bfs, search->written + 1))
        return false;
    const size_t index = bfs->count + search->written++;
    uint64_t *successor =
        memcpy(bfs_state(bfs, index), search->packed, bfs->words * sizeof *successor);
    play_packed(search->packing, successor, move, kind);
    bfs->parents[index] = search->parent;
    return search->written * bfs->words < WORDS_PER_ADMISSION || admit(search);
}

static bool step_into(Search *search, uint32_t to)
{
    FOR_EACH_NEIGHBOUR (from, search->garage->roads, to)
        if (search->spots[from] != GARAGE_EMPTY && !try_move(search, (GarageMove){from, to}))
            return false;
    return effort_spend(search->problem->effort, 1 + roads_degree(search->garage->roads, to) / 2);
}

static bool drive_into(Search *search, uint32_t first)
{
    Area *area = &search->area;
    area_spread(area, search->spots, first);
    for (uint32_t car = 0; car < area->border_count; car++) {
        for (uint32_t i = 0; i < area->count; i++)
            if (!try_move(search, (GarageMove){area->border[car], area->spots[i]}))
                return false;
        if (!effort_spend(search->problem->effort, 1 + area->count / 2))
            return false;
    }
    return effort_spend(search->problem->effort, area_take_work(area));
}

static bool expand_state(Search *search, size_t index)
{
    const Front *front = &search->fronts[search->side];
    const uint32_t spot_count = search->garage->spot_count;
    memcpy(search->packed, bfs_state(&front->bfs, index),
           search->packing.words * sizeof *search->packed);
    search->parent = index;
    search->estimate = front->offset;
    for (uint32_t spot = 0; spot < spot_count; spot++) {
        const uint32_t kind = search->spots[spot] =
            packed_kind(search->packing, search->packed, spot);
        search->estimate += kind != GARAGE_EMPTY ? estimate_car(&front->estimate, kind, spot) : 0;
    }
    const bool drives = garage_drives_far(search->problem);
    const uint64_t stamp = search->area.stamp;
    for (uint32_t to = 0; to < spot_count; to++)
        if (search->spots[to] == GARAGE_EMPTY &&
            !(drives ? area_has_met(&search->area, to, stamp) || drive_into(search, to)
                     : step_into(search, to)))
            return false;
    return effort_spend(search->problem->effort, 2 + spot_count / 3);
}

static bool expand(void *puzzle, size_t first, size_t end)
{
    for (size_t index = first; index < end; index++)
        if (!expand_state(puzzle, index))
            return false;
    return admit(puzzle);
}

/* ---- Rounds ---- */

static size_t states_held(const Search *search)
{
    return search->fronts[FORWARD].bfs.count + search->fronts[BACKWARD].bfs.count;
}

static void raise_bound(const Search *search, int64_t length)
{
    garage_raise_bound(search->problem,
                       round_to_parity(length, search->fronts[FORWARD].estimate.parity));
}

/* A limit that is too high costs only time. Raising it faster whenever a round fails to double the
 * states keeps all the earlier rounds together as cheap as the last. */
static void start_round(Search *search)
{
    const Bounds *bounds = &search->problem->answer->bounds;
    const size_t states = states_held(search);
    search->slack = states < 2 * search->states_before ? 2 * search->slack + 1 : search->slack / 2;
    search->states_before = states;
    search->limit = bounds->lower_bound + search->slack;
    if (bounds->has_plan && search->limit >= bounds->cost)
        search->limit = bounds->cost - 1;
    search->side = FORWARD;
    for (int side = FORWARD; side < search->side_count && garage_is_open(search->problem); side++) {
        Front *front = &search->fronts[side];
        const uint32_t *start = side == FORWARD ? search->garage->initial : search->garage->final;
        bfs_close(&front->bfs);
        front->least_left_out = INT64_MAX;
        pack_spots(search->packing, start, search->packed);
        bfs_add_root(&front->bfs, search->packed);
        effort_spend(search->problem->effort, 100 + search->garage->spot_count / 4);
    }
}

/* Once a side has found all the states of a layer without meeting the other. */
static void finish_layer(Search *search)
{
    const Bfs *forward = &search->fronts[FORWARD].bfs, *backward = &search->fronts[BACKWARD].bfs;
    const Front *front = &search->fronts[search->side];
    if (bfs_is_exhausted(&front->bfs)) {
        if (front->least_left_out == INT64_MAX)
            garage_rule_out_the_rest(search->problem);
        else
            raise_bound(search, front->least_left_out);
    } else {
        raise_bound(search, (int64_t)(forward->depth + backward->depth + 1));
        search->side = search->side_count > 1 &&
                       backward->count - backward->head < forward->count - forward->head;
    }
}

static bool advance(void *state)
{
    Search *search = state;
    if (search->limit < search->problem->answer->bounds.lower_bound) {
        start_round(search);
        return true;
    }
    Bfs *bfs = &search->fronts[search->side].bfs;
    const size_t depth = bfs->depth;
    const bool has_more =
        bfs_advance(bfs, 1 + SPOTS_PER_BATCH / search->garage->spot_count, expand, search);
    if (garage_is_open(search->problem) && (!has_more || bfs->depth != depth))
        finish_layer(search);
    return states_held(search) <= search->most_states;
}

/* ---- The engine ---- */

static bool run(void *state, uint64_t work)
{
    return engine_run(((Search *)state)->problem, work, advance, state);
}

static void close_search(void *state)
{
    Search *search = state;
    for (int side = FORWARD; side < SIDES; side++)
        bfs_close(&search->fronts[side].bfs);
    arena_release_all(&search->arena);
}

static void open_front(Search *search, int side)
{
    Front *front = &search->fronts[side];
    if (!estimate_build(&front->estimate, search->problem,
                        (EstimateOptions){.is_backward = side == BACKWARD}, &search->arena))
        return;
    const uint32_t *start = side == FORWARD ? search->garage->initial : search->garage->final;
    front->offset = front->estimate.total;
    for (uint32_t spot = 0; spot < search->garage->spot_count; spot++)
        if (start[spot] != GARAGE_EMPTY)
            front->offset -= estimate_car(&front->estimate, start[spot], spot);
    raise_bound(search, front->estimate.total);
}

static Search *open_within(const GarageProblem *problem, size_t bytes)
{
    const Garage *garage = problem->garage;
    Search search = {.problem = problem,
                     .garage = garage,
                     .arena = {.budget = problem->effort->budget},
                     .packing = packing_for(garage->spot_count, garage->kind_count),
                     .side_count = problem->has_any ? 1 : SIDES};
    search.most_states = bytes / (search.packing.words * sizeof(uint64_t) + OVERHEAD_PER_STATE);
    search.spots = arena_take(&search.arena, garage->spot_count, sizeof *search.spots);
    search.packed = arena_take(&search.arena, search.packing.words, sizeof *search.packed);
    search.area = area_open(garage->roads, &search.arena);
    for (int side = FORWARD; side < SIDES; side++)
        search.fronts[side].bfs = bfs_open(search.packing.words, problem->effort);
    for (int side = FORWARD; side < search.side_count && garage_is_open(problem); side++)
        open_front(&search, side);
    return engine_keep(&search, sizeof search, &search.arena, problem->effort);
}

static void *open_modestly(void *problem)
{
    return open_within(problem, MODEST_BYTES);
}

static void *open_without_limit(void *problem)
{
    return open_within(problem, SIZE_MAX);
}

const Engine meet_engine = {open_modestly, run, close_search};
const Engine meet_alone_engine = {open_without_limit, run, close_search};
