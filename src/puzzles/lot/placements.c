#include "puzzles/lot/placements.h"

#include "puzzles/lot/lines.h"

#include <string.h>

/* One mask of cells for each row, then one for each column. */
typedef struct {
    uint32_t cells[2][LOT_MAX_SIDE];
} Lines;

static Lines walls_by_line(const Lot *lot)
{
    Lines walls = {0};
    for (int row = 0; row < lot->rows; row++) {
        walls.cells[false][row] = lot->walls[row];
        FOR_EACH_BIT (col, lot->walls[row])
            walls.cells[true][col] |= 1U << row;
    }
    return walls;
}

static Lines cars_by_own_line(const Lot *lot)
{
    Lines cars = {0};
    for (int i = 0; i < lot->car_count; i++) {
        const Car car = lot->cars[i];
        cars.cells[car.vertical][car.line] |= cells_at(car, lot->start.of[i]);
    }
    return cars;
}

/* Cars of one line never pass each other, so a car's room on either side is the count of cells
 * before the next wall that they do not cover. */
static Range range_of(const Lot *lot, int index, const Lines *walls, const Lines *cars)
{
    const Car car = lot->cars[index];
    const int start = lot->start.of[index];
    const uint64_t fixed = walls->cells[car.vertical][car.line] | UINT64_C(1)
                                                                      << lot_line_length(lot, car);
    const int first_cell = clear_back_to(fixed, start);
    const int end_cell = __builtin_ctzll(fixed & ~low_bits(start));
    const uint64_t room =
        low_bits(end_cell) & ~low_bits(first_cell) & ~(uint64_t)cars->cells[car.vertical][car.line];
    return (Range){.lowest = start - __builtin_popcountll(room & low_bits(start)),
                   .count = __builtin_popcountll(room) + 1};
}

static void mark_goal(Placements *placements)
{
    const Lot *lot = placements->lot;
    const Range range = placements->ranges[lot->target];
    memset(placements->goal, 0, sizeof placements->goal);
    for (int i = 0; i < range.count; i++)
        if (lot_is_goal(lot, range.lowest + i))
            bits_add(placements->goal, range.first_bit + i);
}

void placements_init(Placements *placements, const Lot *lot)
{
    const Lines walls = walls_by_line(lot);
    const Lines cars = cars_by_own_line(lot);
    placements->lot = lot;
    memset(placements->all, 0, sizeof placements->all);
    int next_bit = 0;
    for (int car = 0; car < lot->car_count; car++) {
        Range range = range_of(lot, car, &walls, &cars);
        const int left_in_word = WORD_BITS - next_bit % WORD_BITS;
        range.first_bit = next_bit + (range.count > left_in_word ? left_in_word : 0);
        next_bit = range.first_bit + range.count;
        placements->ranges[car] = range;
        placements->all[range_word(range)] |= range_mask(range);
        memset(&placements->car_of[range.first_bit], car, range.count);
    }
    placements->words = (next_bit + WORD_BITS - 1) / WORD_BITS;
    mark_goal(placements);
}

void placements_encode(const Placements *placements, const Positions *positions, uint64_t *state)
{
    memset(state, 0, placements->words * sizeof *state);
    for (int car = 0; car < placements->lot->car_count; car++)
        bits_add(state, placement_of(placements, car, positions->of[car]));
}

void placements_decode(const Placements *placements, const uint64_t *state, Positions *positions)
{
    for (size_t w = 0; w < placements->words; w++)
        FOR_EACH_BIT (low, state[w]) {
            const size_t bit = w * WORD_BITS + low;
            positions->of[placements->car_of[bit]] = placement_position(placements, bit);
        }
}

Slide placements_slide(const Placements *placements, const uint64_t *from, const uint64_t *to)
{
    size_t w = 0;
    while (from[w] == to[w])
        w++;
    const size_t left = w * WORD_BITS + __builtin_ctzll(from[w] & ~to[w]);
    const size_t reached = w * WORD_BITS + __builtin_ctzll(to[w] & ~from[w]);
    return (Slide){placements->car_of[left], placement_position(placements, left),
                   placement_position(placements, reached)};
}
