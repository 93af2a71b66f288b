#include "puzzles/lot/forward/stops.h"

#include "puzzles/lot/lines.h"

#include <string.h>

/* For each row and then each column, the cells that its cars can cover. */
typedef struct {
    uint32_t along[2][LOT_MAX_SIDE];  /* by any car of the line */
    uint32_t shared[2][LOT_MAX_SIDE]; /* by two of them, or by a car that crosses it */
} Coverage;

static Coverage find_coverage(const Placements *placements)
{
    Coverage coverage = {0};
    for (int index = 0; index < placements->lot->car_count; index++) {
        const Car car = placements->lot->cars[index];
        const Range range = placements->ranges[index];
        const uint32_t cells = low_bits(range.count + car.length - 1) << range.lowest;
        uint32_t *along = &coverage.along[car.vertical][car.line];
        coverage.shared[car.vertical][car.line] |= *along & cells;
        *along |= cells;
        FOR_EACH_BIT (cell, cells)
            coverage.shared[!car.vertical][cell] |= 1U << car.line;
    }
    return coverage;
}

/* Slides the car from its start to each end of its range. A step that gives up a contested cell
 * makes a stop, which replaces the last one unless the car has taken such a cell in between.
 * Returns a bit for each position. */
static uint64_t stops_of_car(Car car, Range range, int start, uint64_t contested)
{
    uint64_t stops = UINT64_C(1) << start;
    for (int way = -1; way <= 1; way += 2) {
        const int end = way < 0 ? range.lowest : range.lowest + range.count - 1;
        uint64_t replaceable = UINT64_C(1) << start;
        for (int position = start; position != end; position += way) {
            const uint64_t before = cells_at(car, position), after = cells_at(car, position + way);
            if (after & ~before & contested)
                replaceable = 0;
            if (before & ~after & contested) {
                stops &= ~replaceable;
                replaceable = UINT64_C(1) << (position + way);
                stops |= replaceable;
            }
        }
    }
    return stops;
}

/* The bits from the lowest to the highest. */
static uint64_t span_of(uint64_t bits)
{
    return (UINT64_C(2) << highest_bit(bits)) - (bits & -bits);
}

void stops_find(const Placements *placements, uint64_t *stops)
{
    const Lot *lot = placements->lot;
    const Coverage coverage = find_coverage(placements);
    memcpy(stops, placements->goal, placements->words * sizeof *stops);
    for (int index = 0; index < lot->car_count; index++) {
        const Car car = lot->cars[index];
        const Range range = placements->ranges[index];
        const int start = lot->start.of[index], shift = range.first_bit % WORD_BITS;
        uint64_t *word = &stops[range_word(range)];
        *word |= stops_of_car(car, range, start, coverage.shared[car.vertical][car.line]) >>
                 range.lowest << shift;
        /* Where each step counts, a car also stops everywhere on its way. */
        if (lot->metric == METRIC_STEPS)
            *word |= span_of((*word & range_mask(range)) | UINT64_C(1)
                                                               << (shift + start - range.lowest));
    }
}
