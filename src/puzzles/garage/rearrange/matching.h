/* Sends each source to a sink of its own along the lanes, by the least distance in all.
 *
 * The result is a *potential* for each spot: the dual of the matching. It is never negative, and
 * differs by at most one along a lane, so the sources' potentials less the sinks' are a lower bound
 * on the distance. That holds after every step, and once the matching is complete it is exact. */
#pragma once

#include "puzzles/garage/garage.h"
#include "search/effort.h"

typedef struct {
    const uint32_t *spots;
    size_t count;
} SpotList;

/* The spots of an arrangement, sorted by what is in them. A "*" counts as the kind `kind_count`. */
typedef struct {
    uint32_t *starts, *spots;
} SpotsByKind;

/* Of no use if the arena has failed. */
SpotsByKind sort_by_kind(const Garage *garage, const uint32_t *kinds, Arena *arena);

static inline SpotList spots_of(SpotsByKind sorted, uint32_t kind)
{
    return (SpotList){&sorted.spots[sorted.starts[kind]],
                      sorted.starts[kind + 1] - sorted.starts[kind]};
}

/* Good for any number of matchings on the same roads. */
typedef struct {
    const Roads *roads;
    Effort *effort;
    int32_t *potentials;
    size_t unmatched; /* sources */
    /* For each entry of `roads->neighbours`: how many go that way, less the reverse. */
    int32_t *flows;

    uint32_t *opposites; /* of each entry of `roads->neighbours` */
    int8_t *surpluses;   /* 1 at an unmatched source, -1 at an unmatched sink */
    uint32_t *entries;   /* the lane by which a search reached each spot */
    uint32_t *reached;
} Matching;

/* False if memory ran out. */
bool matching_open(Matching *matching, const Roads *roads, Effort *effort, Arena *arena);

/* Sets the potentials, none above `highest`, and returns their bound. Stops early at a limit, or
 * after about `work` units. */
int64_t matching_solve(Matching *matching, SpotList sources, SpotList sinks, uint32_t highest,
                       uint64_t work);

/* The sink of a matched source. Ask once for each, and not for one that is a sink itself. */
uint32_t matching_follow(Matching *matching, uint32_t source);
