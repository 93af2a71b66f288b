/* A* over whole arrangements, for any retrieval: several cars, duplicates, driving.
 *
 * A state has many successors and most are useless, so two things are put off. A state is expanded
 * only into the successors that a quick estimate keeps within the current length, and comes back
 * later for the rest (partial expansion). And a successor gets the full estimate only when its turn
 * comes. */
#include "puzzles/garage/retrieve/blockers.h"
#include "puzzles/garage/retrieve/engines.h"
#include "puzzles/garage/retrieve/states.h"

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
    States states;
    uint32_t *depths;
    size_t depth_room;
    Stack stacks[STACKS];
    int length; /* no plan is shorter; the stack being worked on */

    Blockers blockers;
    uint32_t *deeper; /* by spot: the next one into a dead end, or NO_SPOT */
    Entry entry;      /* being expanded */
    int quick_length; /* its depth and the blockers' count */
    int least_put_off;
} Search;

static bool spend(Search *search, uint64_t work)
{
    work += search->blockers.work;
    search->blockers.work = 0;
    return states_spend(&search->states, work);
}

static bool push(Search *search, Entry entry, int length)
{
    if (!bounds_would_improve(&search->states.problem->answer->bounds, length))
        return true;
    Stack *stack = &search->stacks[MIN(length, search->length + STACKS - 1) % STACKS];
    if (stack->count == stack->room) {
        stack->room += stack->room / 2 + 64;
        if (!ARENA_RESIZE(&search->states.bfs.arena, stack->entries, stack->room))
            return effort_halt(search->states.bfs.effort, HALT_MEMORY);
    }
    stack->entries[stack->count++] = entry;
    return true;
}

/* Queues the state that has just been written past the end of the others, unless it is known at no
 * greater depth. */
static bool admit(Search *search, uint32_t parent, uint32_t depth)
{
    Bfs *bfs = &search->states.bfs;
    if (search->depth_room < bfs->capacity) {
        search->depth_room = bfs->capacity;
        if (!ARENA_RESIZE(&bfs->arena, search->depths, search->depth_room))
            return effort_halt(bfs->effort, HALT_MEMORY);
    }
    const size_t count = bfs->count;
    if (!bfs_admit(bfs, 1))
        return false;
    const uint32_t index = bfs->count > count ? count : bfs_find(bfs, bfs_state(bfs, count));
    if (index < count && search->depths[index] <= depth)
        return true;
    search->depths[index] = depth;
    bfs->parents[index] = parent;
    return push(search, (Entry){index, depth}, search->length);
}

static bool try_move(Search *search, GarageMove move)
{
    const uint32_t kind = search->states.at.spots[move.from];
    const int length = search->quick_length + 1 + blockers_change(&search->blockers, kind, move);
    if (length > search->length) {
        search->least_put_off = MIN(search->least_put_off, length);
        return true;
    }
    return states_write_move(&search->states, search->entry.index, move) &&
           admit(search, search->entry.index, search->entry.depth + 1);
}

/* A dead end is a stack: a car that could drive further in loses nothing by doing so. */
static bool stops_short(const Search *search, GarageMove move)
{
    const uint32_t deeper = search->deeper[move.to];
    return deeper != NO_SPOT &&
           (deeper == move.from || search->states.at.spots[deeper] == GARAGE_EMPTY);
}

/* Whether a plan of the current length might move this car, or any if it is NO_SPOT. */
static bool is_allowed(Search *search, uint32_t mover)
{
    const bool might =
        blockers_allow(&search->blockers, search->length - search->quick_length, mover);
    if (!might)
        search->least_put_off = search->length + 1;
    return spend(search, 1) && might;
}

/* The last move tried is the first followed, so leaving comes last. */
static bool expand(Search *search)
{
    GarageState *at = &search->states.at;
    const Garage *garage = at->garage;
    /* If only one car can be next, nothing is gained by keeping it waiting. */
    const uint32_t next = search->blockers.only_spot[garage->wanted[at->left_count]];
    if (next != NO_SPOT && states_may_leave(&search->states, next))
        return try_move(search, (GarageMove){next, GARAGE_OUT});
    if (!is_allowed(search, NO_SPOT))
        return true;
    for (uint32_t from = 0; from < garage->spot_count; from++) {
        const uint32_t count = garage_destinations(at, from);
        const bool may_move = count > 0 && is_allowed(search, from);
        for (uint32_t i = 0; may_move && i < count; i++) {
            const GarageMove move = {from, at->reached[i]};
            if (!stops_short(search, move) && !try_move(search, move))
                return false;
        }
        if (!spend(search, count))
            return false;
    }
    for (uint32_t from = 0; next == NO_SPOT && from < garage->spot_count; from++)
        if (states_may_leave(&search->states, from) &&
            !try_move(search, (GarageMove){from, GARAGE_OUT}))
            return false;
    return true;
}

static void visit(Search *search, Entry entry)
{
    GarageState *at = &search->states.at;
    states_unpack(&search->states, entry.index);
    if (garage_is_done(at)) {
        states_offer_plan(&search->states, entry.index);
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
        garage_rule_out_the_rest(search->states.problem);
    else
        garage_raise_bound(search->states.problem, ++search->length);
}

static bool advance(void *state)
{
    Search *search = state;
    Stack *stack = &search->stacks[search->length % STACKS];
    if (stack->count == 0) {
        next_length(search);
    } else {
        const Entry entry = stack->entries[--stack->count];
        if (entry.depth == search->depths[entry.index])
            visit(search, entry);
    }
    spend(search, 1);
    return states_have_room(&search->states);
}

static bool run_best_first(void *state, uint64_t work)
{
    return engine_run(((Search *)state)->states.problem, work, advance, state);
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
    const Garage *garage = search->states.problem->garage;
    Arena *arena = &search->states.arena;
    search->deeper = arena_take(arena, garage->spot_count, sizeof *search->deeper);
    if (!blockers_open(&search->blockers, garage, arena))
        return effort_halt(search->states.problem->effort, HALT_MEMORY);
    find_dead_ends(garage, search->deeper);
    const int moves = blockers_count(&search->blockers, garage->initial, 0);
    if (moves < BLOCKERS_HOPELESS) {
        search->length = moves;
        garage_raise_bound(search->states.problem, moves);
    }
    return states_write_start(&search->states) && admit(search, BFS_NONE, 0);
}

static void *open_best_first(void *context)
{
    Search *search = states_open(context, sizeof *search);
    if (!search || start(search))
        return search;
    states_close(search);
    return NULL;
}

const Engine best_first_engine = {open_best_first, run_best_first, states_close};

int best_first_share(const void *context)
{
    const Garage *garage = ((const GarageProblem *)context)->garage;
    return garage->drives || garage->wanted_count > 1 ? 100 : 10;
}
