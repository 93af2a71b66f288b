#include "puzzles/garage/retrieve/states.h"

#include <limits.h>
#include <string.h>

void *states_open(const GarageProblem *problem, size_t size)
{
    const Garage *garage = problem->garage;
    const uint32_t count = garage->spot_count;
    States *states = effort_new_state(problem->effort, size, offsetof(States, arena));
    if (!states)
        return NULL;
    states->problem = problem;
    states->packing = packing_for(count, kinds_with_marks(garage));
    states->bfs = bfs_open(states->packing.words + 1, problem->effort);
    states->horizon = garage->wanted_count;
    states->clearing = NO_SPOT;
    Arena *arena = &states->arena;
    states->moves.moves = arena_take(arena, count + 1, sizeof *states->moves.moves);
    states->spots = arena_take(arena, count, sizeof *states->spots);
    states->is_listed = arena_take(arena, kinds_with_marks(garage), sizeof(bool));
    for (int i = 0; i < STATES_FLOODS; i++)
        states->floods[i] = flood_open(count, arena);
    if (garage_start(&states->at, garage, arena) &&
        blockers_open(&states->blockers, problem, arena))
        return states;
    states_close(states);
    effort_halt(problem->effort, HALT_MEMORY);
    return NULL;
}

void states_close(void *engine)
{
    States *states = engine;
    bfs_close(&states->bfs);
    arena_release_all(&states->arena);
}

void states_restart(States *states)
{
    bfs_close(&states->bfs);
    garage_restart(&states->at);
    states->clearing = NO_SPOT;
}

void states_pack(States *states, uint64_t *state)
{
    pack_spots(states->packing, states->at.spots, state);
    state[states->packing.words] = (uint64_t)states->clearing << 32 | states->at.left_count;
    states->at.work += 1 + states->packing.spot_count / 12;
}

bool states_write(States *states, uint32_t parent)
{
    Bfs *bfs = &states->bfs;
    if (!bfs_reserve(bfs, 1))
        return false;
    states_pack(states, bfs_state(bfs, bfs->count));
    bfs->parents[bfs->count] = parent;
    states->at.work += bfs->slot_bits / 2;
    return true;
}

static void restore(States *states)
{
    const uint64_t last = bfs_state(&states->bfs, states->index)[states->packing.words];
    memcpy(states->at.spots, states->spots, states->packing.spot_count * sizeof *states->spots);
    states->at.left_count = (uint32_t)last;
    states->clearing = last >> 32;
    states->moves.count = 0;
}

int states_visit(States *states, uint32_t index)
{
    states->index = index;
    unpack_spots(states->packing, bfs_state(&states->bfs, index), states->spots);
    restore(states);
    const Garage *garage = states->at.garage;
    const uint32_t end = MIN(states->at.left_count + states->horizon, garage->wanted_count);
    memset(states->is_listed, false, kinds_with_marks(garage));
    for (uint32_t turn = states->at.left_count; turn < end; turn++)
        states->is_listed[garage->wanted[turn]] = true;
    states->at.work += 1 + (garage->spot_count + end) / 8;
    states->least_put_off = INT_MAX;
    return states->is_complete
               ? blockers_count(&states->blockers, states->spots, states->at.left_count)
               : 0;
}

bool states_take(States *states, int cost)
{
    const bool goes_on = states->take(states, cost);
    restore(states);
    return states_spend(states, 2 + states->packing.spot_count / 64) && goes_on;
}

/* If only one car can be next, nothing is gained by keeping it waiting. */
bool states_expand(States *states)
{
    GarageState *at = &states->at;
    const uint32_t kind = at->garage->wanted[at->left_count];
    uint32_t car_count = 0, leaver_count = 0;
    for (uint32_t spot = 0; spot < at->garage->spot_count; spot++) {
        if (at->spots[spot] != kind)
            continue;
        car_count++;
        if (!states_spend(states, 1))
            return false;
        if (garage_judge(at, (GarageMove){spot, GARAGE_OUT}) != GARAGE_MOVE_LEGAL)
            continue;
        leaver_count++;
        states_play(states, (GarageMove){spot, GARAGE_OUT});
        states->clearing = NO_SPOT;
        if (!states_take(states, 1))
            return false;
    }
    return (car_count == 1 && leaver_count == 1) || states->expand(states);
}

/* ---- From states back to moves ---- */

struct Trace {
    GaragePlan plan;
    size_t room, count_before; /* the link being traced */
    const uint64_t *wanted;
    uint64_t *packed;
    bool is_found;
};

static bool take_if_wanted(States *states, int cost)
{
    (void)cost;
    struct Trace *trace = states->trace;
    const GaragePlan moves = states->moves;
    const size_t count = trace->count_before + moves.count;
    states_pack(states, trace->packed);
    if (memcmp(trace->packed, trace->wanted, states->bfs.words * sizeof *trace->packed) != 0 ||
        (trace->is_found && count >= trace->plan.count))
        return true;
    if (count >= trace->room &&
        !ARENA_RESIZE(&states->arena, trace->plan.moves, trace->room = 2 * count + 1))
        return effort_halt(states->bfs.effort, HALT_MEMORY);
    memcpy(trace->plan.moves + trace->count_before, moves.moves, moves.count * sizeof *moves.moves);
    trace->plan.count = count;
    return trace->is_found = true;
}

/* No moves are stored, so the parent is expanded again, more widely until the child turns up. */
static bool trace_link(States *states, uint32_t child)
{
    struct Trace *trace = states->trace;
    trace->wanted = bfs_state(&states->bfs, child);
    trace->count_before = trace->plan.count;
    trace->is_found = false;
    for (states->spare = 0; !trace->is_found; states->spare = 2 * states->least_put_off) {
        states_visit(states, states->bfs.parents[child]);
        if (!states_expand(states))
            return false;
        if (states->least_put_off == INT_MAX)
            return trace->is_found || effort_fault(states->bfs.effort, "a state has no parent");
    }
    return true;
}

void states_offer_plan(States *states, uint32_t index)
{
    const Bfs *bfs = &states->bfs;
    const size_t count = bfs_depth_of(bfs, index);
    uint32_t *chain = arena_take(&states->arena, count, sizeof *chain);
    struct Trace trace = {.packed = arena_take(&states->arena, bfs->words, sizeof(uint64_t))};
    bool is_traced = !states->arena.failed || effort_halt(bfs->effort, HALT_MEMORY);
    for (size_t i = count; is_traced && i-- > 0; index = bfs->parents[index])
        chain[i] = index;
    bool (*take)(States *, int) = states->take;
    states->take = take_if_wanted;
    states->trace = &trace;
    for (size_t i = 0; is_traced && i < count; i++)
        is_traced = trace_link(states, chain[i]);
    states->take = take;
    states->trace = NULL;
    if (is_traced)
        garage_offer_plan(states->problem, trace.plan.moves, trace.plan.count);
    arena_release(&states->arena, trace.plan.moves);
    arena_release(&states->arena, trace.packed);
    arena_release(&states->arena, chain);
}

/* With large states, more memory would not bring a proof much nearer. */
bool states_have_room(const States *states)
{
    enum { SMALL_STATE = 16, OVERHEAD = 4 }; /* in words */
    const Bfs *bfs = &states->bfs;
    const size_t most_bytes = bfs->words <= SMALL_STATE ? 256 << 20 : 64 << 20;
    return bfs->count * (bfs->words + OVERHEAD) * sizeof(uint64_t) < most_bytes;
}
