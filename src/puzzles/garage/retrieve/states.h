/* The arrangements that a search for a retrieval has reached, kept by the breadth-first core. */
#pragma once

#include "puzzles/garage/answer.h"
#include "puzzles/garage/packing.h"
#include "puzzles/garage/rules.h"
#include "search/bfs.h"

typedef struct {
    const GarageProblem *problem;
    Arena arena; /* for the engine's own tables too */
    Bfs bfs; /* a state is its packed kinds, and then a word that counts the cars that have left */
    Packing packing;
    GarageState at; /* the state last unpacked */
} States;

/* Takes `size` zeroed bytes for an engine whose first member is its States. Here and below, a
 * failure has halted the effort. */
void *states_open(const GarageProblem *problem, size_t size);
void states_close(void *engine);

/* Each writes a state past the end of the others, for `bfs_admit`. */
bool states_write_start(States *states);
bool states_write_move(States *states, uint32_t parent, GarageMove move);

void states_unpack(States *states, uint32_t index);

/* Whether the car in this spot of the unpacked state can leave now. */
bool states_may_leave(States *states, uint32_t spot);

/* Offers the moves that lead to a state. */
void states_offer_plan(States *states, uint32_t index);

/* Charges this work, and what the rules have done since the last call. */
static inline bool states_spend(States *states, uint64_t work)
{
    work += states->at.work;
    states->at.work = 0;
    return effort_spend(states->bfs.effort, work);
}

/* False once the engine should retire, since running out of memory would halt the others too. */
bool states_have_room(const States *states);
