/* Decides by reasoning whether a garage's job can be done at all. */
#pragma once

#include "puzzles/garage/answer.h"
#include "puzzles/garage/plan/layout.h"

/* The answer is open only if the effort halts, or in some garages where cars of one kind cannot
 * trade places and the job leaves a choice: of where spots end up empty, or of which car leaves. */
typedef struct {
    enum { FEASIBILITY_OPEN, FEASIBLE, INFEASIBLE } is;
    GarageStuck why; /* if infeasible */
    uint32_t spot;
} Feasibility;

/* Whether moves lead from the arrangement `now` to one that suits the garage's `final`. If they do,
 * `goal` is a reachable `final` that names all its empty spots. */
Feasibility decide_rearranging(const Garage *garage, const Layout *layout, const uint32_t *now,
                               uint32_t *goal, Effort *effort);

Feasibility decide_retrieval(const Garage *garage, const Layout *layout, Effort *effort);
