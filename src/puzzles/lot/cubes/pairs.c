#include "puzzles/lot/cubes/pairs.h"

#include "puzzles/lot/lines.h"

#include <string.h>

/* Fills in the rows of one car, leaving out the placements that each would overlap. */
static void add_car(Pairs *pairs, int index)
{
    const Placements *placements = pairs->placements;
    const Lot *lot = placements->lot;
    const Car car = lot->cars[index];
    const Range range = placements->ranges[index];
    for (int i = 0; i < range.count; i++)
        memcpy(pairs_row(pairs, range.first_bit + i), placements->all,
               pairs->words * sizeof(uint64_t));
    for (int other = 0; other < lot->car_count; other++) {
        const Car rival = lot->cars[other];
        const Range room = placements->ranges[other];
        const uint64_t crossing = cells_on_line_of(car, rival, UINT32_MAX);
        const uint64_t near = positions_touching(car, crossing) >> range.lowest;
        FOR_EACH_BIT (i, near & low_bits(range.count)) {
            const uint64_t cells =
                cells_on_line_of(rival, car, cells_at(car, range.lowest + (int)i));
            const uint64_t hit = other == index ? ~(UINT64_C(1) << i)
                                                : positions_touching(rival, cells) >> room.lowest;
            pairs_row(pairs, range.first_bit + i)[range_word(room)] &=
                ~(hit << room.first_bit % WORD_BITS & range_mask(room));
        }
    }
    bits_add(pairs->tops.words, range.first_bit + range.count - 1);
    pairs->lowers.words[range_word(range)] |= range_mask(range) & range_mask(range) >> 1;
}

bool pairs_take_blank(const Pairs *like, Pairs *blank, Arena *arena)
{
    *blank = *like;
    blank->arena = (Arena){0};
    blank->rows = arena_take_zeroed(arena, 1, pairs_bytes(like));
    return blank->rows || effort_halt(like->effort, HALT_MEMORY);
}

Pairs pairs_borrow(const Pairs *pairs, const Placements *placements)
{
    Pairs borrowed = *pairs;
    borrowed.placements = placements;
    borrowed.arena = (Arena){0};
    placements_encode(placements, &placements->lot->start, borrowed.start.words);
    return borrowed;
}

void pairs_copy(Pairs *to, const Pairs *from)
{
    memcpy(to->rows, from->rows, pairs_bytes(from));
    from->effort->work += pairs_bytes(from) / 512;
}

bool pairs_open(Pairs *pairs, const Placements *placements, Effort *effort)
{
    *pairs = (Pairs){.placements = placements,
                     .words = placements->words,
                     .vectors = (placements->words + VECTOR_WORDS - 1) / VECTOR_WORDS,
                     .effort = effort,
                     .arena = {.budget = effort->budget}};
    placements_encode(placements, &placements->lot->start, pairs->start.words);
    pairs->rows = arena_take_zeroed(&pairs->arena, 1, pairs_bytes(pairs));
    if (!pairs->rows)
        return effort_halt(effort, HALT_MEMORY);
    const int cars = placements->lot->car_count;
    for (int car = 0; car < cars; car++)
        add_car(pairs, car);
    return effort_spend(effort, cars * cars + pairs->words * pairs->words * 16);
}

void pairs_close(Pairs *pairs)
{
    arena_release_all(&pairs->arena);
}
