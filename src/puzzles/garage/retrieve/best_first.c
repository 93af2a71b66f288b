/* A* over whole arrangements, for any retrieval: several cars, duplicates, driving.
 *
 * A state has many successors and most are useless, so two things are put off. A state is expanded
 * only into the successors that a quick estimate keeps within the current length, and comes back
 * later for the rest (partial expansion). And a successor gets the full estimate only when its turn
 * comes. */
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
    int length;  /* no plan is shorter; the stack being worked on */
    Entry entry; /* being expanded */
} Search;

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

/* Queues the successor, unless it is known at no greater depth. */
static bool admit(States *states, int cost)
{
    Search *search = (Search *)states;
    Bfs *bfs = &states->bfs;
    const uint32_t parent = search->entry.index, depth = search->entry.depth + cost;
    if (!states_write(states, parent))
        return false;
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

static bool start(Search *search, Expansion *expand)
{
    States *states = &search->states;
    bfs_close(&states->bfs);
    garage_restart(&states->at);
    states->clearing = NO_SPOT;
    states->expand = expand;
    states->take = admit;
    states->is_complete = true;
    search->depths = NULL;
    search->depth_room = 0;
    memset(search->stacks, 0, sizeof search->stacks);
    const int moves = blockers_count(&states->blockers, states->at.spots, 0);
    if (moves < BLOCKERS_HOPELESS) {
        search->length = moves;
        garage_raise_bound(states->problem, moves);
    }
    search->entry = (Entry){BFS_NONE, 0};
    return admit(states, 0);
}

/* False to retire. A relaxed search that has its bound goes on to look for a plan to match. */
static bool visit(Search *search, Entry entry)
{
    States *states = &search->states;
    const int moves = states_visit(states, entry.index), length = (int)entry.depth + moves;
    if (moves == 0 && states->expand == expand_relaxed)
        return start(search, expand_drives);
    if (moves == 0) {
        states_offer_plan(states, entry.index);
        return false;
    }
    if (moves == BLOCKERS_HOPELESS)
        return true;
    search->entry = entry;
    states->spare = search->length - length;
    if (states->spare < 0)
        return push(search, entry, length);
    return states_expand(states) && (states->least_put_off == INT_MAX ||
                                     push(search, entry, length + states->least_put_off));
}

/* `expand_drives` parks cars in only one of the ways that it could, so it proves nothing. */
static bool next_length(Search *search)
{
    const bool proves = search->states.expand != expand_drives;
    size_t waiting = 0;
    for (int i = 0; i < STACKS; i++)
        waiting += search->stacks[i].count;
    search->length++;
    if (proves && waiting == 0)
        garage_rule_out_the_rest(search->states.problem);
    else if (proves)
        garage_raise_bound(search->states.problem, search->length);
    return waiting > 0 &&
           bounds_would_improve(&search->states.problem->answer->bounds, search->length);
}

static bool advance(void *state)
{
    Search *search = state;
    Stack *stack = &search->stacks[search->length % STACKS];
    if (stack->count == 0)
        return next_length(search);
    const Entry entry = stack->entries[--stack->count];
    return (entry.depth != search->depths[entry.index] || visit(search, entry)) &&
           states_spend(&search->states, 1) && states_have_room(&search->states);
}

static bool run_best_first(void *state, uint64_t work)
{
    return engine_run(((Search *)state)->states.problem, work, advance, state);
}

static void *open_with(const GarageProblem *problem, Expansion *expand)
{
    Search *search = states_open(problem, sizeof *search);
    if (!search || start(search, expand))
        return search;
    states_close(search);
    return NULL;
}

static void *open_exact(void *context)
{
    const GarageProblem *problem = context;
    return open_with(problem, problem->garage->drives ? expand_moves : expand_steps);
}

static void *open_relaxed(void *context)
{
    const GarageProblem *problem = context;
    return roads_most_lanes(problem->garage->roads) <= RELAXED_MOST_LANES
               ? open_with(problem, expand_relaxed)
               : NULL;
}

const Engine best_first_engine = {open_exact, run_best_first, states_close};
const Engine relaxed_engine = {open_relaxed, run_best_first, states_close};

int best_first_share(const void *context)
{
    const Garage *garage = ((const GarageProblem *)context)->garage;
    return garage->drives || garage->wanted_count > 1 ? 100 : 10;
}

int relaxed_share(const void *context)
{
    const GarageProblem *problem = context;
    return problem->garage->drives && problem->other_kind != 0 ? 100 : 0;
}
