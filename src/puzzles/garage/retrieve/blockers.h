/* A lower bound on the moves that a retrieval still takes, from the cars that are in the way. */
#pragma once

#include "puzzles/garage/retrieve/levels.h"

#define NO_TURN UINT32_MAX

enum { BLOCKERS_HOPELESS = 1 << 30 };

enum { FATE_OPEN, FATE_MOVES, FATE_STAYS };

/* A "turn" is an index into `wanted`. */
typedef struct {
    const Garage *garage;
    uint64_t work; /* done so far, for the caller to charge */

    /* By spot, for any arrangement. */
    uint32_t *levels;      /* lanes to the nearest exit */
    uint32_t *bottlenecks; /* the nearest spot that every way out passes, or NO_SPOT */
    bool has_choice;       /* some spot has two ways out */

    /* What `blockers_count` found in the last arrangement. */
    const uint32_t *spots;
    uint32_t left;
    uint32_t *next_turn;    /* by kind */
    uint32_t *only_spot;    /* by kind; NO_SPOT if it has several cars */
    uint32_t *lowest_level; /* by kind */
    uint32_t *needed_at;    /* by spot: the first turn whose car must pass it */
    uint8_t *fates;         /* by spot; FATE_MOVES for a car that stands on such a spot */
    bool *is_cordoned;      /* by spot: its car is in a cordon, of which some car must move */
    int cordon_count;
    unsigned cordoned_turns; /* a bit for each turn, from the next, whose way is not clear */

    bool *is_cordoned_in_trial;
    uint32_t *queue, *seen_at, visit;
} Blockers;

/* False if memory ran out. */
bool blockers_open(Blockers *blockers, const Garage *garage, Arena *arena);

/* The bound once `left` cars have left, or BLOCKERS_HOPELESS. */
int blockers_count(Blockers *blockers, const uint32_t *spots, uint32_t left);

/* A closer look at the same arrangement: false if no set of cars, `spare` larger than the bound
 * allows for, would clear every way out. The set must hold the car in `mover`, unless NO_SPOT. */
bool blockers_allow(Blockers *blockers, int spare, uint32_t mover);

/* The least that a move adds to that bound, which may be -1. */
static inline int blockers_change(const Blockers *blockers, uint32_t kind, GarageMove move)
{
    const uint32_t turn = blockers->next_turn[kind];
    if (move.to == GARAGE_OUT)
        return -1;
    if (blockers->garage->drives || turn == NO_TURN)
        return (blockers->needed_at[move.to] < turn) -
               (blockers->fates[move.from] == FATE_MOVES || blockers->is_cordoned[move.from]);
    return blockers->only_spot[kind] == NO_SPOT
               ? -1
               : (int)(blockers->levels[move.to] - blockers->levels[move.from]);
}
