/* A few spots of a large garage in full detail, and the rest of it in outline.
 *
 * Outside the window only the empty spots are followed. One comes in through a *gate*, an outside
 * spot beside the window, and pays for its travel there and, in the end, back to a *source*: a spot
 * outside that was empty. The cars outside are a pool, and any of them may come in at any gate.
 * Every plan is a plan of the outline too, so the outline's shortest is a lower bound. */
#pragma once

#include "puzzles/garage/answer.h"

enum {
    WINDOW_MAX_SPOTS = 112,
    WINDOW_MAX_GATES = 112,
    WINDOW_MAX_SOURCES = 6,
    /* The sources that are not followed one by one count as one, wherever is nearest. */
    WINDOW_FAR_SOURCE = WINDOW_MAX_SOURCES,
    WINDOW_OUTSIDER = 1, /* the kind of any car whose own kind is not in the window at first */
    WINDOW_NO_WAY = 1 << 28,
};

typedef struct {
    /* The garage's spots: first those of the window, then the gates. Their places here are their
     * numbers in all that follows. */
    uint32_t spots[WINDOW_MAX_SPOTS + WINDOW_MAX_GATES];
    int spot_count, gate_count;
    Roads roads; /* the lanes that touch the window */

    int kind_count;
    uint8_t initial[WINDOW_MAX_SPOTS], final[WINDOW_MAX_SPOTS];
    uint8_t counts[WINDOW_MAX_SPOTS + 2];    /* of each kind in the window, at first and at last */
    bool is_plentiful[WINDOW_MAX_SPOTS + 2]; /* there are more of the kind outside */
    /* For each kind, the fewest moves from each spot to where it may end. All gates are alike. */
    uint8_t distances[WINDOW_MAX_SPOTS + 2][WINDOW_MAX_SPOTS + 1];

    int source_count, far_count;
    uint32_t sources[WINDOW_MAX_SOURCES];
    /* The lengths of the ways outside, or WINDOW_NO_WAY. */
    int between_gates[WINDOW_MAX_GATES][WINDOW_MAX_GATES];
    int to_gates[WINDOW_MAX_SOURCES + 1][WINDOW_MAX_GATES], to_nearest_gate[WINDOW_MAX_SOURCES + 1];
    int least_outside; /* no plan has fewer moves along lanes that do not touch the window */
} Window;

/* Tables with an entry for each spot of the garage, to draw one window after another. */
typedef struct {
    const GarageProblem *problem;
    bool is_chequered;
    uint32_t *places;    /* in the window's `spots`, or ROADS_UNREACHED */
    uint32_t *distances; /* from the last search, or ROADS_UNREACHED */
    uint32_t *reached, reached_count;
    uint32_t *kinds; /* by kind; all zero between uses */
} Survey;

/* False if memory ran out. */
bool survey_open(Survey *survey, const GarageProblem *problem, bool is_chequered, Arena *arena);

/* Empties a window that this survey has drawn, or a zeroed one. */
void window_clear(Window *window, Survey *survey);
/* Adds a spot, unless it is there already. False if there is no room. Comes before drawing. */
bool window_add(Window *window, Survey *survey, uint32_t spot);

/* Draws a window that holds every misplaced spot, with the outline around it. False at a limit, or
 * if there are too many gates. */
bool window_draw(Window *window, Survey *survey, Arena *arena);
/* Draws the window as a garage by itself, with no gates. False at a limit. */
bool window_draw_closed(Window *window, Survey *survey, const uint32_t *initial,
                        const uint32_t *final, Arena *arena);

/* Searches outside the window from a gate, and leaves the distances in the survey. Stops once it
 * has reached the gates, the sources, and `far_count` other spots that are empty. */
void survey_outside(Survey *survey, const Window *window, int gate, int far_count);
/* Whether a spot is one of the window's far sources. */
bool window_is_far_source(const Window *window, const Survey *survey, uint32_t spot);
