/* Grows a table of the pairs that can be reached from the start by some departures only. To make a
 * departure, it takes all that may stand with the car where it is, keeps what is out of its way,
 * and pairs that with where it arrives. In planning this is known as h2 reachability; narrowing
 * makes it much stronger.
 *
 * When no allowed move adds a pair, the table holds every state that those departures reach. So if
 * it lacks the goal, every solution makes some other departure. */
#pragma once

#include "puzzles/lot/cubes/departures.h"

typedef enum { REACH_ALL, REACH_UNTIL_GOAL } ReachExtent;

/* Leaves the table with the pairs of the start alone. */
void reach_reset(Pairs *reached);

/* Adds the pairs that the allowed departures lead to, among the `possible` ones. The table is
 * complete already but for the `fresh` departures, which are allowed too. False at a limit. */
bool reach_grow(Pairs *reached, const Pairs *possible, const Departures *allowed,
                const Departures *fresh, ReachExtent extent);

/* Whether one more departure would add a pair by itself. The table stays as it is. */
bool reach_would_grow(Pairs *reached, const Pairs *possible, const Departures *allowed,
                      Departure departure);

bool reach_has_goal(const Pairs *reached);

/* Drops pairs that no steps from the start can make. At a limit the table stays as it was. */
bool pairs_keep_reachable(Pairs *pairs);

/* The solved states, narrowed by the table. False if that leaves none. */
bool pairs_goal_cube(const Pairs *pairs, Cube *cube);
