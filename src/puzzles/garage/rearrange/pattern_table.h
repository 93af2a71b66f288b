/* A pattern database: for every placement of a few cars, the fewest moves of those cars that bring
 * them home. The other cars' moves are free, so the tables of disjoint groups add up. */
#pragma once

#include "search/arena.h"
#include "search/bits.h"
#include "search/effort.h"

enum { PATTERN_MAX_SPOTS = WORD_BITS, PATTERN_MIN_CARS = 2, PATTERN_MAX_CARS = 7 };

#define PATTERN_UNREACHED (-1)

/* The lanes of a small garage, with a set of spots in a word. */
typedef struct {
    int spot_count;
    uint64_t neighbours[PATTERN_MAX_SPOTS];
    /* If there is just one empty spot, where it may end. The tables then know where it is, and that
     * it cannot pass the group's cars without moving them. Otherwise 0. */
    uint64_t empty_goals;
} SmallRoads;

/* A placement's index is the sum of each car's spot, and the empty spot, times their strides. The
 * table keeps only the value's two low bits: a move changes it by at most one. */
typedef struct {
    uint32_t strides[PATTERN_MAX_CARS], empty_stride;
    uint64_t *twos;
    uint64_t *ones; /* NULL if every move of the group's cars changes the value */
} PatternTable;

/* A placement whose whole value is wanted, for a search to start from. */
typedef struct {
    uint8_t spots[PATTERN_MAX_CARS], empty_spot;
    uint32_t index; /* set by the build */
    int value;      /* likewise; PATTERN_UNREACHED if the cars can never get home */
} PatternStart;

typedef struct {
    int car_count;
    uint64_t goals[PATTERN_MAX_CARS]; /* the spots where each car may end */
    PatternStart *starts;
    int start_count;
} PatternGroup;

/* Writes each spot's distance to the nearest of `sources`; one more than any if there is no way. */
void small_roads_measure(const SmallRoads *roads, uint64_t sources, uint8_t *distances);

/* What a table would cost, roughly for the work. */
uint64_t pattern_table_bytes(const SmallRoads *roads, int car_count);
uint64_t pattern_table_work(const SmallRoads *roads, int car_count);

/* False at a limit. */
bool pattern_table_build(PatternTable *table, const SmallRoads *roads, const PatternGroup *group,
                         Effort *effort, Arena *arena);

/* How the value changes, from `before`, when a move of one of the group's cars leads to `index`. */
static inline int pattern_table_change(const PatternTable *table, uint32_t index, int before)
{
    const int two = 2 * bits_has(table->twos, index);
    if (!table->ones)
        return 1 - ((two ^ (before + 1)) & 2);
    return ((two + bits_has(table->ones, index) - before + 1) & 3) - 1;
}
