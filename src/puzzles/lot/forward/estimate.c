#include "puzzles/lot/forward/estimate.h"

#include "puzzles/lot/forward/walk.h"

#include <string.h>
#include <sys/param.h>

/* The most that a JSON number holds exactly. */
static const size_t MOST_TO_REPORT = (size_t)1 << 53;

/* False if the cell is off the grid or taken already. */
static bool take_cell(const Lot *lot, uint32_t *taken, Car car, int along)
{
    if (along < 0 || along >= lot_line_length(lot, car))
        return false;
    const Cell cell = car_cell(car, along);
    const bool is_free = !(taken[cell.row] >> cell.col & 1);
    taken[cell.row] |= 1U << cell.col;
    return is_free;
}

/* Widens each car's positions, by dealing out the free cells in turn to the cars beside them. */
static void deal_free_cells(const Lot *lot, Positions *lowest, Positions *highest)
{
    uint32_t taken[LOT_MAX_SIDE];
    memcpy(taken, lot->walls, sizeof taken);
    for (int car = 0; car < lot->car_count; car++)
        for (int i = 0; i < lot->cars[car].length; i++)
            take_cell(lot, taken, lot->cars[car], lowest->of[car] + i);
    for (int dealt = 1; dealt > 0;) {
        dealt = lot->car_count;
        for (int index = 0; index < lot->car_count; index++) {
            const Car car = lot->cars[index];
            if (take_cell(lot, taken, car, lowest->of[index] - 1))
                lowest->of[index]--;
            else if (take_cell(lot, taken, car, highest->of[index] + car.length))
                highest->of[index]++;
            else
                dealt--;
        }
    }
}

size_t estimate_by_cars(const Placements *placements, const uint64_t *stops, const uint64_t *state,
                        Effort *effort)
{
    Positions lowest = {0};
    placements_decode(placements, state, &lowest);
    Positions highest = lowest;
    deal_free_cells(placements->lot, &lowest, &highest);
    effort->work += 2 * (uint64_t)placements->lot->car_count;
    size_t product = 1;
    for (int car = 0; car < placements->lot->car_count; car++) {
        const int first = placement_of(placements, car, lowest.of[car]);
        const uint64_t choices = stops[first / WORD_BITS] >> first % WORD_BITS &
                                 low_bits(highest.of[car] - lowest.of[car] + 1);
        product = MIN(product * __builtin_popcountll(choices), MOST_TO_REPORT);
    }
    return product;
}

/* The rows or the columns from `first` to `end - 1`. */
typedef struct {
    bool is_of_rows;
    int first, end;
} Band;

static bool is_within(Band band, Car car, int position)
{
    return car.vertical == band.is_of_rows
               ? band.first <= position && position + car.length <= band.end
               : band.first <= car.line && car.line < band.end;
}

/* Only the cars that stand within the band move, and they stay within it. */
static size_t count_in_band(const Placements *placements, const uint64_t *stops,
                            const uint64_t *state, Band band, size_t most, Effort *effort)
{
    Positions positions = {0};
    placements_decode(placements, state, &positions);
    uint64_t within[MAX_PLACEMENT_WORDS] = {0};
    for (size_t w = 0; w < placements->words; w++)
        FOR_EACH_BIT (low, stops[w]) {
            const size_t bit = w * WORD_BITS + low;
            const int index = placements->car_of[bit];
            const Car car = placements->lot->cars[index];
            if (is_within(band, car, positions.of[index]) &&
                is_within(band, car, placement_position(placements, bit)))
                bits_add(within, bit);
        }
    Walk walk;
    if (walk_open(&walk, placements, state, within, NULL, effort))
        while (walk.bfs.count < most && walk_advance(&walk)) {
        }
    const size_t count = walk.bfs.count;
    walk_close(&walk);
    return count;
}

size_t estimate_by_halves(const Placements *placements, const uint64_t *stops,
                          const uint64_t *state, size_t most, Effort *effort)
{
    size_t best = 0;
    for (int is_of_rows = 0; is_of_rows <= 1; is_of_rows++) {
        const int side = is_of_rows ? placements->lot->rows : placements->lot->cols;
        const Band one = {is_of_rows, 0, side / 2}, other = {is_of_rows, side / 2, side};
        const size_t product = count_in_band(placements, stops, state, one, most, effort) *
                               count_in_band(placements, stops, state, other, most, effort);
        best = MAX(best, product);
    }
    return best;
}
