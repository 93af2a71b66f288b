#include "puzzles/lot/sat/track.h"

#include <sys/param.h>

Track track_of(const Pairs *pairs, int car)
{
    const Lot *lot = pairs->placements->lot;
    const Range range = pairs->placements->ranges[car];
    const uint8_t *start = lot->start.of;
    const Car shape = lot->cars[car];
    Track track = {shape.vertical, shape.line, shape.length, start[car], start[car], NO_NEIGHBOUR};
    for (int i = 0; i < range.count; i++)
        if (pairs_has(pairs, range.first_bit + i)) {
            track.lowest = MIN(track.lowest, range.lowest + i);
            track.highest = MAX(track.highest, range.lowest + i);
        }
    for (int other = 0; other < lot->car_count; other++)
        if (lot->cars[other].vertical == shape.vertical && lot->cars[other].line == shape.line &&
            start[other] > start[car] &&
            (track.neighbour == NO_NEIGHBOUR || start[other] < start[track.neighbour]))
            track.neighbour = other;
    return track;
}

Place place_fixed_at(int position)
{
    Place place;
    for (int from = 0; from <= LOT_MAX_SIDE; from++)
        place.from[from] = from <= position ? ALWAYS : NEVER;
    return place;
}

Place place_anywhere_on(const Track *track, Cdcl *cdcl)
{
    Place place = place_fixed_at(track->lowest);
    for (int position = track->lowest + 1; position <= track->highest; position++) {
        place.from[position] = cdcl_variable(cdcl);
        CDCL_ADD(cdcl, negated(place.from[position]), place.from[position - 1]);
    }
    return place;
}

int place_read(const Place *place, const Cdcl *cdcl)
{
    int position = 0;
    while (cdcl_is_true(cdcl, place->from[position + 1]))
        position++;
    return position;
}
