/* Finds every state that lies on a solution of at most some cost, and a shortest solution of each.
 *
 * A walk from the start goes just that deep, which is far less than a census takes. A second search
 * goes back from the solved states that it met, and leaves each state that is too far from the
 * start to lie on such a solution. Few are left. */
#pragma once

#include "puzzles/lot/forward/walk.h"

typedef struct {
    Walk walk;
    /* For each state of the walk: the next on its shortest solution, itself if it is solved, or
     * BFS_NONE if it lies on no solution that is short enough. */
    uint32_t *onward;
} ShortSolutions;

/* Moves end only at `stops`, which hold the start. Close it whether or not this succeeds. */
bool short_solutions_open(ShortSolutions *solutions, const Placements *placements,
                          const uint64_t *stops, Effort *effort);
void short_solutions_close(ShortSolutions *solutions);

/* Goes on for about `work` units. True, once only, when it has all that cost `longest` or less. */
bool short_solutions_find(ShortSolutions *solutions, size_t longest, uint64_t work);

/* For a state within the stops. False if it lies on none of them. The plan has room for `longest`
 * slides. */
bool short_solutions_plan(const ShortSolutions *solutions, const Positions *from, Plan *plan);
