/* A garage of up to 64 spots as the pattern databases see it: its symmetries, and good groups. */
#pragma once

#include "puzzles/garage/answer.h"
#include "puzzles/garage/rearrange/pattern_table.h"

enum { MAX_SYMMETRIES = 2 };

/* A renumbering of the spots and the cars that changes neither the lanes nor the goal. */
typedef struct {
    uint8_t spots[PATTERN_MAX_SPOTS], cars[PATTERN_MAX_SPOTS];
} Symmetry;

/* Only the spots with lanes are numbered, and only the cars in them that the job names. */
typedef struct SmallGarage {
    SmallRoads roads;
    uint8_t numbers[PATTERN_MAX_SPOTS]; /* of the garage's spots */
    uint8_t empty_spot;                 /* at first, if `roads` tracks it */

    int car_count;
    uint8_t origins[PATTERN_MAX_SPOTS]; /* where each car starts, as a spot of the garage */
    uint64_t goals[PATTERN_MAX_SPOTS];

    int symmetry_count; /* the first changes nothing */
    Symmetry symmetries[MAX_SYMMETRIES];

    /* How much is gained by having two cars in one group. */
    int affinities[PATTERN_MAX_SPOTS][PATTERN_MAX_SPOTS];
} SmallGarage;

/* Sets the roads and the cars, which is quick. The garage has at most PATTERN_MAX_SPOTS. */
void small_garage_read(SmallGarage *small, const GarageProblem *problem);
/* Sets the symmetries and the affinities. */
void small_garage_study(SmallGarage *small, Effort *effort);

/* How many cars go into the next group, if `left` remain and groups hold up to `size`. */
static inline int next_group_size(int left, int size)
{
    return left <= size ? left : size - (left - size < PATTERN_MIN_CARS);
}

/* Orders the cars so that each group is a run of cars that get in each other's way. Asked again, it
 * favours other groups. */
void small_garage_group(SmallGarage *small, int size, bool is_repeat, uint8_t *order,
                        Effort *effort);
