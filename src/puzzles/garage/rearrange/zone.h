/* A few spots of a large garage in full detail, and the rest of it in outline.
 *
 * Outside the zone only the empty spots are followed. One comes in through a *gate*, an outside
 * spot beside the zone, and pays for its travel there and, in the end, back to a *source*: a spot
 * outside that was empty. The cars outside are a pool, and any of them may come in at any gate.
 * Every plan is a plan of the outline too, so the outline's shortest is a lower bound. */
#pragma once

#include "puzzles/garage/answer.h"
#include "puzzles/garage/flood.h"

enum {
    ZONE_MAX_SPOTS = 112,
    ZONE_MAX_GATES = 112,
    ZONE_MAX_SOURCES = 6,
    /* The sources that are not followed one by one count as one, wherever is nearest. */
    ZONE_FAR_SOURCE = ZONE_MAX_SOURCES,
    ZONE_OUTSIDER = 1, /* the kind of any car whose own kind is not in the zone at first */
    ZONE_NO_WAY = 1 << 28,
};

typedef struct {
    /* The garage's spots: first those of the zone, then the gates. Their places here are their
     * numbers in all that follows. */
    uint32_t spots[ZONE_MAX_SPOTS + ZONE_MAX_GATES];
    int spot_count, gate_count;
    Roads roads; /* the lanes that touch the zone */

    int kind_count;
    uint8_t initial[ZONE_MAX_SPOTS], final[ZONE_MAX_SPOTS];
    uint8_t counts[ZONE_MAX_SPOTS + 2];    /* of each kind in the zone, at first and at last */
    bool is_plentiful[ZONE_MAX_SPOTS + 2]; /* there are more of the kind outside */
    /* For each kind, the fewest moves from each spot to where it may end. All gates are alike. */
    uint8_t distances[ZONE_MAX_SPOTS + 2][ZONE_MAX_SPOTS + 1];

    int source_count, far_count;
    uint32_t sources[ZONE_MAX_SOURCES];
    /* The lengths of the ways outside, or ZONE_NO_WAY. */
    int between_gates[ZONE_MAX_GATES][ZONE_MAX_GATES];
    int to_gates[ZONE_MAX_SOURCES + 1][ZONE_MAX_GATES], to_nearest_gate[ZONE_MAX_SOURCES + 1];
    int setting_out[ZONE_MAX_SOURCES + 1][ZONE_MAX_GATES]; /* `to_gates`, but for a stray */
    int least_outside; /* no plan has fewer moves along lanes that do not touch the zone */
} Zone;

/* Tables with an entry for each spot of the garage, to draw one zone after another. */
typedef struct {
    const GarageProblem *problem;
    bool is_chequered;
    /* If all the empty spots are where they must end but one, the *stray*, and that is a lane away:
     * the move that takes it there. Otherwise both ends are NO_SPOT. A zone has both or neither. */
    GarageMove stray;
    uint32_t *settled; /* `initial` after that move; the sources are its empty spots */
    uint32_t *places;  /* in the zone's `spots`, or ROADS_UNREACHED */
    Flood flood;       /* the last search */
    uint32_t *kinds;   /* by kind; all zero between uses */
} Survey;

/* False if memory ran out. */
bool survey_open(Survey *survey, const GarageProblem *problem, bool is_chequered, Arena *arena);

/* Empties a zone that this survey has drawn, or a zeroed one. */
void zone_clear(Zone *zone, Survey *survey);
/* Adds a spot, unless it is there already. False if there is no room. Comes before drawing. */
bool zone_add(Zone *zone, Survey *survey, uint32_t spot);

/* Draws a zone that holds every spot misplaced in `settled`, with the outline around it. False at a
 * limit, or if there are too many gates. */
bool zone_draw(Zone *zone, Survey *survey, Arena *arena);
/* Draws the zone as a garage by itself, with no gates. False at a limit. */
bool zone_draw_closed(Zone *zone, Survey *survey, const uint32_t *initial, const uint32_t *final,
                      Arena *arena);

/* Searches outside the zone from a gate, with the survey's flood. Stops once it
 * has reached the gates, the sources, and `far_count` other spots that are empty. */
void survey_outside(Survey *survey, const Zone *zone, int gate, int far_count);
/* Whether a spot is one of the zone's far sources. */
bool zone_is_far_source(const Zone *zone, const Survey *survey, uint32_t spot);
