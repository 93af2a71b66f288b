/* What is known about a lot. The engines add to one answer until it is settled. */
#pragma once

#include "puzzles/lot/lot.h"
#include "search/arena.h"
#include "search/bounds.h"

typedef enum {
    STUCK_EXHAUSTED,   /* a complete search found no way out */
    STUCK_BEHIND_WALL, /* the wall at `wall` lies between the target and the goal */
    STUCK_BEHIND_CARS, /* `cars` share the target's line and leave it no room at the goal */
    STUCK_JAMMED,      /* `cars` can never all be out of the target's way */
} StuckKind;

typedef struct {
    StuckKind kind;
    Cell wall;
    int car_count;
    uint8_t cars[LOT_MAX_CARS];
} Stuck;

typedef struct {
    Bounds bounds;  /* in the lot's metric */
    Plan plan;      /* the cheapest solution known */
    Stuck stuck;    /* why it is unsolvable */
    Arena *arena;   /* holds the plan */
    Effort *effort; /* is told of a fault */
} LotAnswer;

enum { HINT_UNPROVEN = -1 };

typedef struct {
    Slide slide;
    int moves_left; /* in the lot's metric; HINT_UNPROVEN at a limit or on an unsolvable lot */
} Hint;

typedef struct {
    Outcome outcome; /* solved only if every hint is proven */
    LotAnswer start; /* the lot itself, which may be solved though some hints are not */
    Hint *hints;     /* best first, the unproven last */
    size_t count;
} Hints;

static inline int slide_cost(Slide slide, Metric metric)
{
    return metric == METRIC_MOVES ? slide.to != slide.from : slide_distance(slide);
}

int plan_cost(Plan plan, Metric metric);
bool plan_moves(Plan plan, int car);

/* The last step of every answer: puts the plan in its standard order and replays it by the plain
 * rules. If it is not the solution that the bounds claim, that is a fault and nothing is kept. */
void answer_finish(LotAnswer *answer, const Lot *lot);

/* Records that no solution is cheaper than the answer's plan; with no plan, that there is none. */
void answer_rule_out_the_rest(LotAnswer *answer);

/* Keeps a copy of a legal solution if it is the cheapest so far. False if memory ran out. */
bool answer_offer_plan(LotAnswer *answer, const Lot *lot, Plan plan);
