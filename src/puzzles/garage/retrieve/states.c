#include "puzzles/garage/retrieve/states.h"

#include <string.h>

void *states_open(const GarageProblem *problem, size_t size)
{
    const Garage *garage = problem->garage;
    const Packing packing = packing_for(garage->spot_count, garage->kind_count);
    Arena arena = {.budget = problem->effort->budget};
    States *states = arena_take_zeroed(&arena, 1, size);
    GarageState at;
    if (states && garage_start(&at, garage, &arena)) {
        *states =
            (States){problem, arena, bfs_open(packing.words + 1, problem->effort), packing, at};
        return states;
    }
    arena_release_all(&arena);
    effort_halt(problem->effort, HALT_MEMORY);
    return NULL;
}

void states_close(void *engine)
{
    States states = *(States *)engine;
    bfs_close(&states.bfs);
    arena_release_all(&states.arena);
}

bool states_write_start(States *states)
{
    const Garage *garage = states->problem->garage;
    Bfs *bfs = &states->bfs;
    if (!bfs_reserve(bfs, 1))
        return false;
    uint64_t *state = bfs_state(bfs, bfs->count);
    pack_spots(states->packing, garage->initial, state);
    state[states->packing.words] = 0;
    bfs->parents[bfs->count] = BFS_NONE;
    return true;
}

bool states_write_move(States *states, uint32_t parent, GarageMove move)
{
    Bfs *bfs = &states->bfs;
    if (!bfs_reserve(bfs, 1))
        return false;
    uint64_t *state = bfs_state(bfs, bfs->count);
    memcpy(state, bfs_state(bfs, parent), bfs->words * sizeof *state);
    const uint32_t kind = packed_kind(states->packing, state, move.from);
    toggle_kind(states->packing, state, move.from, kind);
    if (move.to == GARAGE_OUT)
        state[states->packing.words]++;
    else
        toggle_kind(states->packing, state, move.to, kind);
    bfs->parents[bfs->count] = parent;
    states->at.work += (bfs->slot_bits + bfs->words) / 2;
    return true;
}

void states_unpack(States *states, uint32_t index)
{
    const uint64_t *state = bfs_state(&states->bfs, index);
    for (uint32_t spot = 0; spot < states->at.garage->spot_count; spot++)
        states->at.spots[spot] = packed_kind(states->packing, state, spot);
    states->at.left_count = state[states->packing.words];
    states->at.work += 1 + states->at.garage->spot_count / 8;
}

bool states_may_leave(States *states, uint32_t spot)
{
    GarageState *at = &states->at;
    return at->spots[spot] == at->garage->wanted[at->left_count] &&
           garage_judge(at, (GarageMove){spot, GARAGE_OUT}) == GARAGE_MOVE_LEGAL;
}

void states_offer_plan(States *states, uint32_t index)
{
    const Bfs *bfs = &states->bfs;
    const size_t count = bfs_depth_of(bfs, index);
    GarageMove *moves = arena_take(&states->arena, count, sizeof *moves);
    if (!moves) {
        effort_halt(bfs->effort, HALT_MEMORY);
        return;
    }
    trace_moves(states->packing, bfs, index, moves, count);
    garage_offer_plan(states->problem, moves, count);
    arena_release(&states->arena, moves);
}

/* With large states, more memory would not bring a proof much nearer. */
bool states_have_room(const States *states)
{
    enum { SMALL_STATE = 16, OVERHEAD = 4 }; /* in words */
    const Bfs *bfs = &states->bfs;
    const size_t most_bytes = bfs->words <= SMALL_STATE ? 384 << 20 : 64 << 20;
    return bfs->count * (bfs->words + OVERHEAD) * sizeof(uint64_t) < most_bytes;
}
