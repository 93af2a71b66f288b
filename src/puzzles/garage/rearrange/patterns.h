/* A lower bound from pattern databases, for a small garage in which a move is one lane.
 *
 * A *view* splits the cars into groups, each with a table, and its bound is the sum of their
 * values. Views differ in their groups, or read the same tables through a symmetry of the garage.
 * The tables are built for one request, so they start small and are replaced as the search grows.
 */
#pragma once

#include "puzzles/garage/rearrange/estimate.h"
#include "puzzles/garage/rearrange/pattern_table.h"

enum { PATTERNS_MAX_VIEWS = 4 };

/* A group of cars in a view, as they stand now. */
typedef struct {
    PatternTable table;
    uint32_t index;
    int value;
} PatternTerm;

/* A car is known here by its initial spot. */
typedef struct {
    int total;
    PatternTerm *terms[PATTERN_MAX_SPOTS]; /* by car; NULL if the job does not name it */
    uint32_t strides[PATTERN_MAX_SPOTS];   /* by car, in its term's table */
    uint8_t spots[PATTERN_MAX_SPOTS];      /* as the tables see each */
} PatternView;

typedef struct {
    int view_count; /* 0 until the first tables are built */
    PatternView views[PATTERNS_MAX_VIEWS];
    int cache_misses; /* a rough weight of a step's look-ups that wait for memory */
    uint64_t due;     /* how much searching justifies better tables; UINT64_MAX if there are none */

    const GarageProblem *problem;
    Arena arena; /* of the tables */
    int group_size;
    struct SmallGarage *small;
} Patterns;

/* Builds nothing yet. Close it whether or not it ever grows. */
void patterns_open(Patterns *patterns, const GarageProblem *problem);
void patterns_close(Patterns *patterns);

/* Builds better tables, while the cars stand as they did at first. False at a limit, or if the
 * tables prove that there is no plan. The totals include `others`, a bound for the cars that the
 * job does not name. The first call only reads the garage into `scratch`, and sets `due`. */
bool patterns_grow(Patterns *patterns, int others, Arena *scratch);

/* The index of the car's term once the car has moved. */
static inline uint32_t pattern_index_after(const PatternView *view, uint32_t car, GarageMove move)
{
    return view->terms[car]->index +
           (uint32_t)(view->spots[move.to] - view->spots[move.from]) * view->strides[car];
}

/* How much a move of a named car changes the view's total. */
static inline int pattern_change(const PatternView *view, uint32_t car, GarageMove move)
{
    const PatternTerm *term = view->terms[car];
    const uint32_t empty = view->spots[move.from] * term->table.empty_stride;
    return pattern_table_change(&term->table, pattern_index_after(view, car, move) + empty,
                                term->value);
}
