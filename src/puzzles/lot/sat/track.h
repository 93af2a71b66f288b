/* Where a car can go, and how a formula says where it is. */
#pragma once

#include "puzzles/lot/cubes/pairs.h"
#include "puzzles/lot/sat/cdcl.h"

enum { NO_NEIGHBOUR = -1 };

typedef struct {
    bool vertical;
    int line, length;
    int lowest, highest; /* of the positions that it can reach */
    int neighbour;       /* the next car up its line */
} Track;

/* A car's position in order encoding: one literal for each "here or higher". So a range of
 * positions takes two literals to name, however wide it is. */
typedef struct {
    Literal from[LOT_MAX_SIDE + 1];
} Place;

Track track_of(const Pairs *pairs, int car);

/* The lowest position at which the car covers a cell of its line. The highest is the cell's own. */
static inline int track_first_over(const Track *track, int cell)
{
    return cell - track->length + 1;
}

static inline bool track_can_cover(const Track *track, int cell)
{
    return track->lowest <= cell && track_first_over(track, cell) <= track->highest;
}

/* Whether two cars can both cover the cell where their lines cross. */
static inline bool tracks_cross(const Track *one, const Track *other)
{
    return one->vertical != other->vertical && track_can_cover(one, other->line) &&
           track_can_cover(other, one->line);
}

Place place_fixed_at(int position);
Place place_anywhere_on(const Track *track, Cdcl *cdcl);

static inline Literal place_from(const Place *place, int position)
{
    return position < 0 ? ALWAYS : position > LOT_MAX_SIDE ? NEVER : place->from[position];
}

static inline Literal place_below(const Place *place, int position)
{
    return negated(place_from(place, position));
}

/* The position in a satisfying assignment. */
int place_read(const Place *place, const Cdcl *cdcl);
