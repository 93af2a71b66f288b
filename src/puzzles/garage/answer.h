/* What is known about a garage. The engines add to one answer until it is settled. */
#pragma once

#include "puzzles/garage/rules.h"
#include "search/bounds.h"

/* No reply could list a plan with more steps than this, so none is built. */
enum { GARAGE_MOST_STEPS = 1 << 22 };

/* Why a garage is unsolvable. Some of the reasons name a spot. */
typedef enum {
    GARAGE_STUCK_EXHAUSTED, /* a complete search found no plan */
    GARAGE_STUCK_FULL,      /* there is no empty spot */
    GARAGE_STUCK_CUT_OFF,   /* the spots that lanes join to the spot must end with other cars */
    GARAGE_STUCK_PARITY,    /* as in the 15-puzzle with two tiles swapped */
    GARAGE_STUCK_ORDER,     /* the car that starts in the spot cannot pass the cars that it must */
    GARAGE_STUCK_CONFINED,  /* the car that starts in the spot cannot reach an exit */
} GarageStuck;

typedef struct {
    Bounds bounds;
    GaragePlan plan;   /* the shortest known, if `bounds.has_plan` */
    GaragePaths paths; /* of that plan */
    GarageStuck stuck;
    uint32_t stuck_spot;
    /* The job can be done, but every construction passed GARAGE_MOST_STEPS. */
    bool is_too_long;
    Arena *arena; /* holds the plan and its paths */
} GarageAnswer;

/* What every engine is given, as the `problem` of search/portfolio.h.
 *
 * The garage is not yet done, and is simplified: all the cars that the job does not name
 * are of one kind, `other_kind`, and kinds are numbered without gaps. */
typedef struct {
    const Garage *garage;
    uint32_t other_kind; /* 0 if every car is named */
    uint32_t empty_count;
    bool has_any; /* `final` holds GARAGE_ANY */
    Effort *effort;
    GarageAnswer *answer;
    GarageState *referee; /* replays plans on the garage as the caller gave it */
} GarageProblem;

/* Whether an engine has any reason, and any means, to go on. */
static inline bool garage_is_open(const GarageProblem *problem)
{
    return bounds_are_open(&problem->answer->bounds, problem->effort);
}

/* If a plan is the shortest so far, replays it and keeps a copy. False, with the effort halted, if
 * it is wrong, or memory or time ran out. */
bool garage_offer_plan(const GarageProblem *problem, const GarageMove *moves, size_t count);
/* Records that no plan is shorter than this. */
void garage_raise_bound(const GarageProblem *problem, size_t lower_bound);
/* Records that no plan is shorter than the answer's; with no plan, that there is none. */
void garage_rule_out_the_rest(const GarageProblem *problem);
void garage_prove_stuck(const GarageProblem *problem, GarageStuck why, uint32_t spot);
