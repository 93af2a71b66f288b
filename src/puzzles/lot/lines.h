/* Cells along a car's line, as the bits of a word. */
#pragma once

#include "puzzles/lot/lot.h"
#include "search/bits.h"

static inline uint64_t cells_at(Car car, int position)
{
    return low_bits(car.length) << position;
}

/* Where the run of clear cells that leads up to a position begins. */
static inline int clear_back_to(uint64_t taken, int position)
{
    return highest_bit((taken & low_bits(position)) << 1 | 1);
}

/* All that the car covers at some time during the slide. */
static inline uint64_t cells_swept(Car car, Slide slide)
{
    const int lowest = slide.from < slide.to ? slide.from : slide.to;
    return low_bits(car.length + slide_distance(slide)) << lowest;
}

/* Of some cells along the line of `other`, those that lie on the line of `car`, counted along it.
 */
static inline uint64_t cells_on_line_of(Car car, Car other, uint64_t cells)
{
    if (car.vertical == other.vertical)
        return car.line == other.line ? cells : 0;
    return (cells >> car.line & 1) << other.line;
}

/* The positions at which the car covers any of an unbroken run of cells. */
static inline uint64_t positions_touching(Car car, uint64_t cells)
{
    const uint64_t before = cells ? ~cells & (cells - 1) : 0;
    return cells | (before & ~(before >> (car.length - 1)));
}
