/* What the searches for a retrieval share: the arrangements that they have reached, and the ways
 * from one to the next.
 *
 * Most legal moves lead nowhere, and those that matter can be made in countless orders. So a search
 * does not go by single moves. Its successors each serve a *listed* car, which is one of a kind
 * that is still wanted. The other cars move only when they must. */
#pragma once

#include "puzzles/garage/answer.h"
#include "puzzles/garage/flood.h"
#include "puzzles/garage/packing.h"
#include "puzzles/garage/retrieve/blockers.h"

enum {
    STATES_FLOODS = 4,
    RELAXED_MOST_LANES = 6, /* of a spot, for `expand_relaxed` */
};

typedef struct States States;

/* Plays each successor of the arrangement in `at`, and passes it to `states_take`. False at a
 * limit. */
typedef bool Expansion(States *states);

Expansion expand_steps;   /* a lane at a time: a listed car steps, once a hole has come to it */
Expansion expand_moves;   /* with `drive`: any single move */
Expansion expand_drives;  /* with `drive`: a way is cleared, and a listed car drives along it */
Expansion expand_relaxed; /* the same, but cars that have moved aside may as well have vanished */

struct States {
    const GarageProblem *problem;
    Arena arena; /* for the engine's own tables too */
    Bfs bfs;     /* a state is its packed kinds, and a word for `left_count` and `clearing` */
    Packing packing;

    /* The engine's part. */
    Expansion *expand;
    bool (*take)(States *states, int cost); /* gets each successor, in `at` */
    bool is_complete; /* every successor is wanted that a shortest plan could need */
    uint32_t horizon; /* how many of the cars still wanted count as listed; at first all */

    GarageState at;
    uint32_t clearing; /* a spot of the area that is being cleared for a drive, or NO_SPOT */
    GaragePlan moves;  /* from the state being expanded to `at` */

    /* The state being expanded. */
    uint32_t index, *spots;
    bool *is_listed; /* by kind */
    Blockers blockers;
    /* If `is_complete`, a successor is put off when its cost and bound together are more than
     * `spare` above this state's bound. `least_put_off` is the least such rise. */
    int spare, least_put_off;

    Flood floods[STATES_FLOODS]; /* for the expansion */
    struct Trace *trace;         /* while a plan is being written */
};

/* Takes `size` zeroed bytes for an engine whose first member is its States. Here and below, a
 * failure has halted the effort. */
void *states_open(const GarageProblem *problem, size_t size);
void states_close(void *engine);

/* Forgets every state, with all else in the arena of `bfs`, and sets `at` to the start. */
void states_restart(States *states);

/* Packs `at`. */
void states_pack(States *states, uint64_t *state);
/* Packs `at` past the end of the states, for `bfs_admit`. */
bool states_write(States *states, uint32_t parent);
/* Sets `at` to a state, ready to be expanded. If `is_complete`, returns its `blockers_count`. */
int states_visit(States *states, uint32_t index);
/* Passes each successor of that state to `take`. */
bool states_expand(States *states);

/* Offers the moves that lead to a state. */
void states_offer_plan(States *states, uint32_t index);

/* False once the engine should retire, since running out of memory would halt the others too. */
bool states_have_room(const States *states);

/* Charges this work, and what the rules and the blockers have done since the last call. */
static inline bool states_spend(States *states, uint64_t work)
{
    work += states->at.work + states->blockers.work;
    states->at.work = states->blockers.work = 0;
    return effort_spend(states->bfs.effort, work);
}

/* ---- For expansions ---- */

static inline bool states_holds_listed(const States *states, uint32_t spot)
{
    return states->is_listed[states->at.spots[spot]];
}

static inline bool states_holds_other(const States *states, uint32_t spot)
{
    return !kind_is_open(states->at.garage, states->at.spots[spot]) &&
           !states_holds_listed(states, spot);
}

/* Whether to make a successor whose cost, and change to the bound, add up to at least `rise`. */
static inline bool states_allow(States *states, int rise)
{
    if (!states->is_complete || rise <= states->spare)
        return true;
    states->least_put_off = rise < states->least_put_off ? rise : states->least_put_off;
    return false;
}

static inline void states_play(States *states, GarageMove move)
{
    garage_play(&states->at, states->moves.moves[states->moves.count++] = move);
}

/* Passes `at` to the engine, and then sets it back to the state being expanded. */
bool states_take(States *states, int cost);
