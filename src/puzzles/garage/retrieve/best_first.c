/* A* over whole arrangements, for any retrieval: several cars, duplicates, driving.
 *
 * A state has many successors and most are useless, so two things are put off. A state is expanded
 * only into the successors that a quick estimate keeps within the current length, and comes back
 * later for the rest (partial expansion). And a successor gets the full estimate only when its turn
 * comes. */
#include "puzzles/garage/engines.h"
#include "puzzles/garage/queue.h"
#include "puzzles/garage/retrieve/states.h"

#include <limits.h>
#include <sys/param.h>

typedef struct {
    States states;
    uint32_t *depths; /* by state: the fewest moves known to reach it */
    size_t depth_room;
    Queue queue; /* by the least length of a plan through the state, less `first_length` */
    int first_length, length; /* at the start, and being worked on */
    QueueEntry entry;         /* being expanded */
} Search;

/* The queue takes memory for every priority, so a state that is due far ahead comes back sooner. */
static bool push(Search *search, QueueEntry entry, int length)
{
    enum { FAR_AHEAD = 1 << 16 };
    return !bounds_would_improve(&search->states.problem->answer->bounds, length) ||
           queue_push(&search->queue,
                      MIN(length, search->length + FAR_AHEAD) - search->first_length, entry);
}

/* Queues the successor, unless it is known at no greater depth. */
static bool admit(States *states, int cost)
{
    Search *search = (Search *)states;
    Bfs *bfs = &states->bfs;
    const uint32_t parent = search->entry.state, depth = search->entry.cost + cost;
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
    return push(search, (QueueEntry){index, depth}, search->length);
}

static bool start(Search *search, Expansion *expand)
{
    States *states = &search->states;
    states_restart(states);
    states->expand = expand;
    states->take = admit;
    states->is_complete = true;
    search->depths = NULL;
    search->depth_room = 0;
    search->queue = (Queue){.arena = &states->bfs.arena, .effort = states->bfs.effort};
    search->entry = (QueueEntry){BFS_NONE, 0};
    const int moves = blockers_count(&states->blockers, states->at.spots, 0);
    search->first_length = search->length = moves < BLOCKERS_HOPELESS ? moves : 0;
    garage_raise_bound(states->problem, search->length);
    return admit(states, 0);
}

/* False to retire. A relaxed search that has its bound goes on to look for a plan to match. */
static bool visit(Search *search, QueueEntry entry)
{
    States *states = &search->states;
    const int moves = states_visit(states, entry.state), length = (int)entry.cost + moves;
    if (moves == BLOCKERS_HOPELESS)
        return true;
    if (length > search->length)
        return push(search, entry, length);
    if (moves == 0 && states->expand == expand_relaxed)
        return start(search, expand_drives);
    if (moves == 0) {
        states_offer_plan(states, entry.state);
        return false;
    }
    search->entry = entry;
    states->spare = search->length - length;
    return states_expand(states) && (states->least_put_off == INT_MAX ||
                                     push(search, entry, length + states->least_put_off));
}

static bool advance(void *state)
{
    Search *search = state;
    const GarageProblem *problem = search->states.problem;
    /* That expansion parks cars in only one of the ways that it could. */
    const bool proves = search->states.expand != expand_drives;
    if (search->queue.count > 0)
        search->length = search->first_length + (int)queue_lowest(&search->queue);
    if (search->queue.count == 0 ||
        !bounds_would_improve(&problem->answer->bounds, search->length)) {
        if (proves)
            garage_rule_out_the_rest(problem);
        return false;
    }
    if (proves)
        garage_raise_bound(problem, search->length);
    const QueueEntry entry = queue_pop(&search->queue);
    return (entry.cost != search->depths[entry.state] || visit(search, entry)) &&
           states_spend(&search->states, 1) && states_have_room(&search->states);
}

static bool run_best_first(void *state, uint64_t work)
{
    return engine_run(((Search *)state)->states.problem, work, advance, state);
}

static void *open_with(const GarageProblem *problem, Expansion *expand)
{
    Search *search = states_open(problem, sizeof *search);
    /* Opening and starting each search the whole garage several times, so the clock comes between.
     */
    if (!search || (effort_check(problem->effort) && start(search, expand)))
        return search;
    states_close(search);
    return NULL;
}

static void *open_exact(void *context)
{
    const GarageProblem *problem = context;
    return open_with(problem, problem->garage->drives ? expand_moves : expand_steps);
}

/* Where every car is wanted, there is nothing to relax. */
static void *open_relaxed(void *context)
{
    const GarageProblem *problem = context;
    const bool suits =
        problem->other_kind != 0 && roads_most_lanes(problem->garage->roads) <= RELAXED_MOST_LANES;
    return suits ? open_with(problem, expand_relaxed) : NULL;
}

const Engine best_first_engine = {open_exact, run_best_first, states_close};
const Engine relaxed_engine = {open_relaxed, run_best_first, states_close};
