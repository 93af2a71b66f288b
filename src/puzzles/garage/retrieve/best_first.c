/* A* over whole arrangements, for any retrieval: several cars, duplicates, driving.
 *
 * A state has many successors and most are useless, so two things are put off. A state is expanded
 * only into the successors that a quick estimate keeps within the current length, and comes back
 * later for the rest (partial expansion). And a successor gets the full estimate only when its turn
 * comes. The states are kept by the breadth-first core; only their order is ours. */
#include "puzzles/garage/packing.h"
#include "puzzles/garage/retrieve/blockers.h"
#include "puzzles/garage/retrieve/engines.h"
#include "puzzles/garage/rules.h"
#include "search/bfs.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

/* States wait in a ring of stacks, by length. One that is further off waits in the last. */
enum { STACKS = 4 };

typedef struct {
    uint32_t index, depth; /* the entry is stale if the state's depth has fallen since */
} Entry;

typedef struct {
    Entry *entries;
    size_t count, room;
} Stack;

typedef struct {
    const GarageProblem *problem;
    Bfs bfs; /* a state is its packed kinds, and then a word that counts the cars that have left */
    Packing packing;
    uint32_t *depths;
    size_t depth_room;
    Stack stacks[STACKS];
    int length; /* no plan is shorter; the stack being worked on */

    Blockers blockers;
    uint32_t *deeper; /* by spot: the next one into a dead end, or NO_SPOT */
    GarageState at;   /* the state being expanded */
    Entry entry;
    int quick_length; /* its depth and the blockers' count */
    int least_put_off;
} Search;

static void unpack(Search *search, uint32_t index)
{
    const uint64_t *state = bfs_state(&search->bfs, index);
    for (uint32_t spot = 0; spot < search->at.garage->spot_count; spot++)
        search->at.spots[spot] = packed_kind(search->packing, state, spot);
    search->at.left_count = state[search->packing.words];
    search->at.work += 1 + search->at.garage->spot_count / 8;
}

static bool push(Search *search, Entry entry, int length)
{
    if (!bounds_would_improve(&search->problem->answer->bounds, length))
        return true;
    Stack *stack = &search->stacks[MIN(length, search->length + STACKS - 1) % STACKS];
    if (stack->count == stack->room) {
        stack->room += stack->room / 2 + 64;
        if (!ARENA_RESIZE(&search->bfs.arena, stack->entries, stack->room))
            return effort_halt(search->bfs.effort, HALT_MEMORY);
    }
    stack->entries[stack->count++] = entry;
    return true;
}

/* Queues the state that has just been written past the end of the others, unless it is known at no
 * greater depth. */
static bool admit(Search *search, uint32_t parent, uint32_t depth)
{
    Bfs *bfs = &search->bfs;
    if (search->depth_room < bfs->capacity) {
        search->depth_room = bfs->capacity;
        if (!ARENA_RESIZE(&bfs->arena, search->depths, search->depth_room))
            return effort_halt(bfs->effort, HALT_MEMORY);
    }
    const size_t count = bfs->count;
    if (!bfs_admit(bfs, 1))
        return false;
    const uint32_t index = bfs->count > count ? count : bfs_find(bfs, bfs_state(bfs, count));
    search->at.work += (bfs->slot_bits + bfs->words) / 2;
    if (index < count && search->depths[index] <= depth)
        return true;
    search->depths[index] = depth;
    bfs->parents[index] = parent;
    return push(search, (Entry){index, depth}, search->length);
}

static bool try_move(Search *search, GarageMove move)
{
    Bfs *bfs = &search->bfs;
    const uint32_t kind = search->at.spots[move.from];
    const int length = search->quick_length + 1 + blockers_change(&search->blockers, kind, move);
    if (length > search->length) {
        search->least_put_off = MIN(search->least_put_off, length);
        return true;
    }
    if (!bfs_reserve(bfs, 1))
        return false;
    uint64_t *state = bfs_state(bfs, bfs->count);
    memcpy(state, bfs_state(bfs, search->entry.index), bfs->words * sizeof *state);
    toggle_kind(search->packing, state, move.from, kind);
    if (move.to == GARAGE_OUT)
        state[search->packing.words]++;
    else
        toggle_kind(search->packing, state, move.to, kind);
    return admit(search, search->entry.index, search->entry.depth + 1);
}

/* A dead end is a stack: a car that could drive further in loses nothing by doing so. */
static bool stops_short(const Search *search, GarageMove move)
{
    const uint32_t deeper = search->deeper[move.to];
    return deeper != NO_SPOT && (deeper == move.from || search->at.spots[deeper] == GARAGE_EMPTY);
}

static bool may_leave(Search *search, uint32_t spot)
{
    return search->at.spots[spot] == search->at.garage->wanted[search->at.left_count] &&
           garage_judge(&search->at, (GarageMove){spot, GARAGE_OUT}) == GARAGE_MOVE_LEGAL;
}

/* Whether a plan of the current length might move this car, or any if it is NO_SPOT. */
static bool is_allowed(Search *search, uint32_t mover)
{
    if (blockers_allow(&search->blockers, search->length - search->quick_length, mover))
        return true;
    search->least_put_off = search->length + 1;
    return false;
}

/* The last move tried is the first followed, so leaving comes last. */
static bool expand(Search *search)
{
    GarageState *at = &search->at;
    const Garage *garage = at->garage;
    /* If only one car can be next, nothing is gained by keeping it waiting. */
    const uint32_t next = search->blockers.only_spot[garage->wanted[at->left_count]];
    if (next != NO_SPOT && may_leave(search, next))
        return try_move(search, (GarageMove){next, GARAGE_OUT});
    if (!is_allowed(search, NO_SPOT))
        return true;
    for (uint32_t from = 0; from < garage->spot_count; from++) {
        const uint32_t count = garage_destinations(at, from);
        if (count > 0 && !is_allowed(search, from))
            continue;
        for (uint32_t i = 0; i < count; i++) {
            const GarageMove move = {from, at->reached[i]};
            if (!stops_short(search, move) && !try_move(search, move))
                return false;
        }
        if (!effort_spend(search->bfs.effort, count))
            return false;
    }
    for (uint32_t from = 0; next == NO_SPOT && from < garage->spot_count; from++)
        if (may_leave(search, from) && !try_move(search, (GarageMove){from, GARAGE_OUT}))
            return false;
    return true;
}

static void offer_plan(Search *search, uint32_t index)
{
    Bfs *bfs = &search->bfs;
    const size_t count = bfs_depth_of(bfs, index);
    GarageMove *moves = arena_take(&bfs->arena, count, sizeof *moves);
    if (!moves) {
        effort_halt(bfs->effort, HALT_MEMORY);
        return;
    }
    for (size_t i = count; i-- > 0; index = bfs->parents[index]) {
        unpack(search, bfs->parents[index]);
        moves[i].to = GARAGE_OUT;
        for (uint32_t spot = 0; spot < search->at.garage->spot_count; spot++) {
            const uint32_t kind = packed_kind(search->packing, bfs_state(bfs, index), spot);
            if (kind != search->at.spots[spot])
                *(kind == GARAGE_EMPTY ? &moves[i].from : &moves[i].to) = spot;
        }
    }
    garage_offer_plan(search->problem, moves, count);
}

static void visit(Search *search, Entry entry)
{
    GarageState *at = &search->at;
    unpack(search, entry.index);
    if (garage_is_done(at)) {
        offer_plan(search, entry.index);
        return;
    }
    const int moves = blockers_count(&search->blockers, at->spots, at->left_count);
    if (moves == BLOCKERS_HOPELESS)
        return;
    search->entry = entry;
    search->quick_length = (int)entry.depth + moves;
    search->least_put_off = INT_MAX;
    if (search->quick_length > search->length)
        push(search, entry, search->quick_length);
    else if (expand(search) && search->least_put_off < INT_MAX)
        push(search, entry, search->least_put_off);
}

static void next_length(Search *search)
{
    size_t waiting = 0;
    for (int i = 0; i < STACKS; i++)
        waiting += search->stacks[i].count;
    if (waiting == 0)
        garage_rule_out_the_rest(search->problem);
    else
        garage_raise_bound(search->problem, ++search->length);
}

/* Running out of memory would halt the other engines too. With large states a proof is far off in
 * any case. */
static bool has_room(const Bfs *bfs)
{
    enum { SMALL_STATE = 16, OVERHEAD = 4 }; /* in words */
    const size_t most_bytes = bfs->words <= SMALL_STATE ? 512 << 20 : 64 << 20;
    return bfs->count * (bfs->words + OVERHEAD) * sizeof(uint64_t) < most_bytes;
}

static bool run_best_first(void *state, uint64_t work)
{
    Search *search = state;
    Effort *effort = search->bfs.effort;
    for (const uint64_t end = effort->work + work;
         effort->work < end && garage_is_open(search->problem);) {
        Stack *stack = &search->stacks[search->length % STACKS];
        if (stack->count == 0) {
            next_length(search);
        } else {
            const Entry entry = stack->entries[--stack->count];
            if (entry.depth == search->depths[entry.index])
                visit(search, entry);
        }
        effort_spend(effort, 1 + search->at.work + search->blockers.work);
        search->at.work = search->blockers.work = 0;
        if (!has_room(&search->bfs))
            return false;
    }
    return true;
}

static void find_dead_ends(const Garage *garage, uint32_t *deeper)
{
    const Roads *roads = garage->roads;
    memset(deeper, 0xFF, garage->spot_count * sizeof *deeper);
    for (uint32_t end = 0; garage->drives && end < garage->spot_count; end++) {
        if (roads_degree(roads, end) != 1 || garage->is_exit[end])
            continue;
        uint32_t last = end, spot = roads->neighbours[roads->starts[end]];
        while (roads_degree(roads, spot) == 2 && !garage->is_exit[spot]) {
            const uint32_t *ends = &roads->neighbours[roads->starts[spot]];
            const uint32_t next = ends[ends[0] == last];
            deeper[spot] = last;
            last = spot;
            spot = next;
        }
    }
}

static bool start(Search *search)
{
    const Garage *garage = search->problem->garage;
    Bfs *bfs = &search->bfs;
    search->deeper = arena_take(&bfs->arena, garage->spot_count, sizeof *search->deeper);
    if (!search->deeper || !garage_start(&search->at, garage, &bfs->arena) ||
        !blockers_open(&search->blockers, garage, &bfs->arena) || !bfs_reserve(bfs, 1))
        return effort_halt(bfs->effort, HALT_MEMORY);
    find_dead_ends(garage, search->deeper);
    uint64_t *state = memset(bfs_state(bfs, 0), 0, bfs->words * sizeof *state);
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        toggle_kind(search->packing, state, spot, garage->initial[spot]);
    const int moves = blockers_count(&search->blockers, garage->initial, 0);
    if (moves < BLOCKERS_HOPELESS) {
        search->length = moves;
        garage_raise_bound(search->problem, moves);
    }
    return admit(search, BFS_NONE, 0);
}

static void close_best_first(void *state)
{
    Bfs bfs = ((Search *)state)->bfs;
    bfs_close(&bfs);
}

static void *open_best_first(void *context)
{
    const GarageProblem *problem = context;
    const Packing packing = packing_for(problem->garage->spot_count, problem->garage->kind_count);
    Bfs bfs = bfs_open(packing.words + 1, problem->effort);
    Search *search = arena_take(&bfs.arena, 1, sizeof *search);
    if (!search) {
        effort_halt(problem->effort, HALT_MEMORY);
        return NULL;
    }
    *search = (Search){.problem = problem, .bfs = bfs, .packing = packing};
    if (start(search))
        return search;
    close_best_first(search);
    return NULL;
}

const Engine best_first_engine = {open_best_first, run_best_first, close_best_first};

int best_first_share(const void *context)
{
    const Garage *garage = ((const GarageProblem *)context)->garage;
    return garage->drives || garage->wanted_count > 1 ? 100 : 10;
}
