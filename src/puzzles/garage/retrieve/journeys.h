/* The journeys of the empty spots that one car needs, on its way out a lane at a time.
 *
 * Picture the empty spots as holes that travel, at one move a lane. Each step of the car needs a
 * hole in front of it, and leaves that hole behind it, to be used again. Given the car's route, the
 * holes are nearly independent: each step picks one, and pays for its journey around the car. So
 * the cost of a route is an assignment problem. Letting holes share a spot makes that exact
 * for the relaxed garage, and a lower bound for the real one. docs/garage-retrieval.md has more. */
#pragma once

#include "puzzles/garage/answer.h"

enum { ROUTE_MAX_STEPS = 255, ROUTE_MAX_SPOTS = 1 << 12, ROUTE_FAR = 1 << 14 };

typedef uint16_t Distance; /* ROUTE_FAR if there is no way */

/* A lane taken in one direction, as an index into the roads' `neighbours`. */
typedef uint32_t Arc;

/* What all the routes of one garage share. */
typedef struct {
    const Roads *roads;
    Effort *effort;
    Arena arena;
    uint32_t *holes, hole_count;   /* the spots that start empty */
    Distance *levels;              /* each spot's distance from the nearest goal */
    uint32_t *by_level, reachable; /* the spots that can reach a goal, lowest first */
    Distance **around;             /* by arc, once asked for: see `distances_around` */
    uint32_t *queue;               /* room for `spread_distances` */
    bool *is_queued;
} Floor;

typedef struct {
    uint32_t spots[ROUTE_MAX_STEPS + 1]; /* where the car is after each number of steps */
    Arc arcs[ROUTE_MAX_STEPS + 1];       /* of each step, from 1 */
} Route;

/* All ROUTE_FAR. NULL, with the effort halted, if memory ran out. */
Distance *far_distances(Floor *floor, size_t count);

/* Lowers the distances of the spots near the first `count` in the floor's queue until no lane
 * skips a number. Spots under level `lowest`, and `blocked`, are not entered. */
void spread_distances(Floor *floor, Distance *distances, size_t count, uint32_t blocked,
                      Distance lowest);

/* By spot, the distance to the arc's end for a hole that must keep off `car`, where the arc starts.
 * NULL if memory ran out. */
const Distance *distances_around(Floor *floor, uint32_t car, Arc arc);

/* Sets, for each spot, what it costs a hole there to serve this step, if the car has made all the
 * steps before it. False if memory ran out. */
bool journeys_begin(Floor *floor, const Route *route, uint32_t step, Distance *journeys);

/* Goes back in time, from when the car has made `made` steps to when it has made one fewer. A hole
 * may then also travel before that step, which can be cheaper. */
void journeys_rewind(Floor *floor, const Route *route, uint32_t made, Distance *journeys);

/* Holes are numbered: first those of the start, and then the one that each step leaves behind. */
static inline uint32_t hole_left_by(const Floor *floor, uint32_t step)
{
    return floor->hole_count + step - 1;
}

/* Turns a route into moves, and offers them if they are legal. `serves` says which step each hole
 * serves, or 0. Returns how many moves there are, or SIZE_MAX if holes got in each other's way. */
size_t route_offer(Floor *floor, const Route *route, uint32_t length, const uint8_t *serves,
                   const GarageProblem *problem);
