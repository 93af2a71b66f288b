/* A lower bound on the moves that a retrieval still takes, from the cars that are in the way. */
#pragma once

#include "puzzles/garage/answer.h"

#define NO_TURN UINT32_MAX

enum { BLOCKERS_HOPELESS = 1 << 30 };

/* Whether a car is to move aside, in a set of cars that would clear every way out. */
enum { FATE_OPEN, FATE_MOVES, FATE_STAYS };

/* An arrangement may hold cars that are marked as moved aside, and so are in nobody's way (see
 * drives.c). The mark adds `kind_count` to a car's kind. */
static inline uint32_t kinds_with_marks(const Garage *garage)
{
    return garage->kind_count * (garage->drives ? 2 : 1);
}

/* Whether a spot with this kind is empty, or its car is marked. */
static inline bool kind_is_open(const Garage *garage, uint32_t kind)
{
    return kind == GARAGE_EMPTY || kind >= garage->kind_count;
}

/* A "turn" is an index into `wanted`. */
typedef struct {
    const Garage *garage;
    uint32_t empty_count; /* at the start */
    uint64_t work;        /* done so far, for the caller to charge */

    /* By spot, for any arrangement. */
    uint32_t *levels;              /* lanes to the nearest exit */
    uint32_t *by_level, reachable; /* the spots that have a level, lowest first */
    uint32_t *bottlenecks;         /* the nearest spot that every way out passes, or NO_SPOT */
    uint32_t *deeper;              /* the next spot into a dead end, or NO_SPOT */
    bool has_choice;               /* some spot has two ways out */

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
    int extra_drives; /* that the next car takes, since one is no longer than the empty spots */
    unsigned cordoned_turns; /* a bit for each turn, from the next, whose way is not clear */

    bool *is_cordoned_in_trial;
    uint32_t *queue, *seen_at, visit;
} Blockers;

/* False if memory ran out. */
bool blockers_open(Blockers *blockers, const GarageProblem *problem, Arena *arena);

/* The bound once `left` cars have left, or BLOCKERS_HOPELESS. */
int blockers_count(Blockers *blockers, const uint32_t *spots, uint32_t left);

/* A closer look at the same arrangement: false if no set of cars, `spare` larger than the bound
 * allows for, would clear every way out. The set must hold the car in `mover`, unless NO_SPOT. */
bool blockers_allow(Blockers *blockers, int spare, uint32_t mover);

/* Whether the bound may count a move of the car in this spot, to get it out of the way. */
static inline bool blockers_counts(const Blockers *blockers, uint32_t spot)
{
    return blockers->fates[spot] == FATE_MOVES || blockers->is_cordoned[spot];
}

/* Whether it may count a drive of that car which takes it only part of its way. */
static inline bool blockers_counts_drive(const Blockers *blockers, uint32_t spot)
{
    return blockers->extra_drives > 0 &&
           blockers->next_turn[blockers->spots[spot]] == blockers->left;
}

/* The least that a move adds to the bound, which may be -1. */
static inline int blockers_change(const Blockers *blockers, GarageMove move)
{
    const uint32_t kind = blockers->spots[move.from], turn = blockers->next_turn[kind];
    if (move.to == GARAGE_OUT || blockers_counts_drive(blockers, move.from))
        return -1;
    if (blockers->garage->drives || turn == NO_TURN)
        return (blockers->needed_at[move.to] < turn) - blockers_counts(blockers, move.from);
    return blockers->only_spot[kind] == NO_SPOT
               ? -1
               : (int)(blockers->levels[move.to] - blockers->levels[move.from]);
}
