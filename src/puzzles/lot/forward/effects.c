#include "puzzles/lot/forward/effects.h"

#include "search/compiler.h"

/* For each cell, the placements that end on it, that begin on it, and that cover it each way. */
enum { ENDING, BEGINNING, COVERING, CELL_SETS = COVERING + 2 };

SPECIALISED uint64_t *sets_of_cell(uint64_t *cells, const Lot *lot, Car car, int along,
                                   size_t words)
{
    const Cell cell = car_cell(car, along);
    return &cells[(size_t)(cell.row * lot->cols + cell.col) * CELL_SETS * words];
}

SPECIALISED void index_car(const Placements *placements, int index, uint64_t *cells, size_t words)
{
    const Car car = placements->lot->cars[index];
    const Range range = placements->ranges[index];
    const uint64_t own = range_mask(range), first = own & -own;
    uint64_t covering = 0;
    for (int i = 0; i < range.count + car.length - 1; i++) {
        uint64_t *sets =
            sets_of_cell(cells, placements->lot, car, range.lowest + i, words) + range_word(range);
        const uint64_t beginning = first << i & own;
        const uint64_t ending = i + 1 < car.length ? 0 : first << (i + 1 - car.length);
        covering |= beginning;
        sets[BEGINNING * words] |= beginning;
        sets[ENDING * words] |= ending;
        sets[(COVERING + car.vertical) * words] |= covering;
        covering &= ~ending;
    }
}

/* Fills word `w` of the car's effects. */
SPECIALISED void tabulate_car(const Placements *placements, int index, size_t w, uint64_t *cells,
                              uint64_t *effects, size_t words)
{
    const Car car = placements->lot->cars[index];
    const Range range = placements->ranges[index];
    uint64_t crossing = 0;
    for (int i = range.count - 1; i >= 0; i--) {
        uint64_t high = 0, low = 0;
        for (int k = 0; k < car.length; k++) {
            const uint64_t *sets =
                sets_of_cell(cells, placements->lot, car, range.lowest + i + k, words);
            high |= sets[ENDING * words + w];
            low |= sets[BEGINNING * words + w];
            crossing |= sets[(COVERING + !car.vertical) * words + w];
        }
        uint64_t *effect = &effects[(size_t)(range.first_bit + i) * EFFECT_SETS * words];
        effect[HIGH_END_TAKEN * words + w] = high;
        effect[LOW_END_TAKEN * words + w] = low;
        effect[CROSSING_AHEAD * words + w] = crossing;
        effect[OTHER_CARS * words + w] = w == range_word(range) ? ~range_mask(range) : UINT64_MAX;
    }
}

SPECIALISED void tabulate(const Placements *placements, uint64_t *cells, uint64_t *effects,
                          size_t words)
{
    for (int car = 0; car < placements->lot->car_count; car++)
        index_car(placements, car, cells, words);
    for (int car = 0; car < placements->lot->car_count; car++)
        for (size_t w = 0; w < words; w++)
            tabulate_car(placements, car, w, cells, effects, words);
}

uint64_t *effects_tabulate(const Placements *placements, Arena *arena)
{
    const size_t words = placements->words, set_size = words * sizeof(uint64_t);
    const size_t cell_count = (size_t)placements->lot->rows * placements->lot->cols;
    uint64_t *effects = arena_take(arena, words * WORD_BITS * EFFECT_SETS, set_size);
    uint64_t *cells = arena_take_zeroed(arena, cell_count * CELL_SETS, set_size);
    if (!effects || !cells)
        return NULL;
    SPECIALISE_FOR_WORDS(words, tabulate, placements, cells, effects);
    arena_release(arena, cells);
    return effects;
}
