/* What has been proven about a puzzle, whatever its moves are.
 *
 * Engines raise the lower bound and find cheaper plans until the two meet. Findings that contradict
 * each other can only come from a bug, so they halt the effort with a fault. */
#pragma once

#include "search/effort.h"

/* All zero is "nothing known". Change it only through the functions below. */
typedef struct {
    Outcome outcome;
    int lower_bound; /* no plan is cheaper; the optimum once solved */
    bool has_plan;
    int cost; /* of the cheapest legal plan known */
} Bounds;

/* Whether an engine has any reason, and any means, to go on. */
static inline bool bounds_are_open(const Bounds *bounds, const Effort *effort)
{
    return bounds->outcome == OUTCOME_LIMIT_REACHED && effort->halt == HALT_NONE;
}

/* Whether a plan of this cost would be the cheapest so far. */
static inline bool bounds_would_improve(const Bounds *bounds, int cost)
{
    return !bounds->has_plan || cost < bounds->cost;
}

/* Records that no plan costs less than `lower_bound`. A search that looks only for plans cheaper
 * than the known one has proven no more than that one's cost. */
void bounds_raise(Bounds *bounds, int lower_bound, Effort *effort);
/* Records a legal plan, which the caller keeps if `bounds_would_improve` said so. */
void bounds_add_plan(Bounds *bounds, int cost, Effort *effort);
/* Records that there is no plan at all. */
void bounds_prove_unsolvable(Bounds *bounds, Effort *effort);
