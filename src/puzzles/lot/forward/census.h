/* The distance from solved of every state that is connected to a lot's start.
 *
 * One walk finds the states. Every move can be undone, so a second walk from all the solved ones
 * meets each state at its distance. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/forward/walk.h"

enum { CENSUS_MAX_BYTES = 512 << 20 };

typedef struct {
    Placements placements;
    uint64_t stops[MAX_PLACEMENT_WORDS]; /* it counts the states within this set */
    Walk walk;
    size_t reachable; /* at least, until it is complete */
    bool is_complete;
} Census;

/* Close the census whether or not this succeeds. */
bool census_open(Census *census, const Lot *lot, Effort *effort);
void census_close(Census *census);

/* Before it is taken: leaves out each state in which a car stands neither at its start nor at a
 * stop (stops.h). The rest keep their true distances. */
void census_keep_to_stops(Census *census);

/* True once complete. False at a limit, or when past `max_states`, from where it can go on. A lot
 * whose states would take more than CENSUS_MAX_BYTES is HALT_TOO_LARGE, if `max_states` allows as
 * many. */
bool census_take(Census *census, size_t max_states);

/* Settles the lot: by the census if that takes about a millisecond, and else by a search, as a
 * census that needs longer may never end. */
LotAnswer census_solve(Census *census, Arena *arena);

/* The rest are for a complete census. */

/* One more than the greatest distance; 0 if the lot is unsolvable. */
size_t census_layers(const Census *census);
size_t census_count_at(const Census *census, size_t distance);
Positions census_state_at(const Census *census, size_t distance, size_t index);

/* For a solvable lot, and a state connected to its start. */
int census_distance(const Census *census, const Positions *positions);

/* How many shortest solutions the start has, each order of moves counted. -1 at a limit. */
double census_count_solutions(Census *census);
