/* A* search for the shortest plan of a zone and its outline. */
#pragma once

#include "puzzles/garage/queue.h"
#include "puzzles/garage/rearrange/zone.h"
#include "puzzles/garage/state_map.h"

/* A state of the search. Only as many `cells` are kept as the zone has spots and gates. */
typedef struct {
    /* The moves outside that `least_outside` has paid for in advance, and that are not yet made. */
    int32_t credit;
    uint8_t away[ZONE_MAX_SOURCES + 1]; /* how many empty spots each source has lent */
    /* The kind in each spot, then how many empty spots wait at each gate. */
    uint8_t cells[ZONE_MAX_SPOTS + ZONE_MAX_GATES];
} ZoneState;

/* How a state was last reached. */
typedef struct {
    int cost;
    uint8_t from, to; /* of the car that moved; the same if an empty spot only went back */
    int8_t source;    /* that lent the empty spot for this move, or -1 */
} ZoneStep;

typedef struct {
    const Zone *zone;
    StateMap map; /* to a ZoneStep */
    Queue queue;  /* by estimated length */

    int bound;     /* no plan is shorter */
    uint32_t goal; /* the state that ends a shortest plan; BFS_NONE until it is found */
} ZoneSearch;

/* Close it whether or not it halts the effort. */
void zone_search_open(ZoneSearch *search, const Zone *zone, Effort *effort);
void zone_search_close(ZoneSearch *search);

/* Expands one state. False at the goal, at a limit, or if there is no plan. */
bool zone_search_advance(ZoneSearch *search);

static inline ZoneStep zone_step(const ZoneSearch *search, size_t state)
{
    return ((const ZoneStep *)search->map.values)[state];
}
