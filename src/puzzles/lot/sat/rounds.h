/* The solutions of a lot as a formula with a clock, which ticks in rounds.
 *
 * In an even round the target and all cars parallel to it may slide, and in an odd round all the
 * others. So a sliding car only meets crossing cars that stand still, and the formula needs no
 * variables but each car's position after each of its rounds. A solution of n moves fits in n
 * rounds that end with an even one, and most fit in half as many. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/sat/track.h"

enum { LAP_ROUNDS = 2 };

typedef struct {
    const Lot *lot;
    Effort *effort;
    Arena arena;
    Cdcl *cdcl;
    Track tracks[LOT_MAX_CARS];
    int count,
        most;      /* of the rounds in the formula, and how many it has room for; `most` is even */
    Place *places; /* of each car at the start, and then after each round */
    Slide *slides;
    int asked; /* how many rounds the present question allows */
    Literal question[3];
} Rounds;

/* Close it whether or not these succeed. The first begins at the start, with no rounds. The second
 * has one lap, from any state that is in the table of pairs. */
bool rounds_open(Rounds *rounds, const Pairs *pairs);
bool rounds_open_lap(Rounds *rounds, const Pairs *pairs);
void rounds_close(Rounds *rounds);

/* Adds one more round. False at a limit. */
bool rounds_add(Rounds *rounds);

static inline bool rounds_may_slide(const Rounds *rounds, int round, int car)
{
    const Car *cars = rounds->lot->cars;
    return (cars[car].vertical != cars[rounds->lot->target].vertical) == round % 2;
}

static inline const Place *rounds_place(const Rounds *rounds, int round, int car)
{
    return &rounds->places[round * rounds->lot->car_count + car];
}

/* From now on, searches require the target at the goal after this round, and the condition. */
void rounds_ask(Rounds *rounds, int round, Literal condition);

/* The solution in a satisfying assignment, until the next call. */
Plan rounds_read_plan(Rounds *rounds);
