/* While the stretches fall short of the cube, the unpaid tolls that hold them back are a cut. */
#include "puzzles/lot/backward/cuts.h"

#include "puzzles/lot/backward/stretches.h"

#include <limits.h>
#include <string.h>

enum { NO_CAR = -1, PAID_END_SIZE = WAYS + 1 };

/* The cut being gathered. */
typedef struct {
    const Departures *allowed;
    uint64_t ends[WAYS][LOT_MAX_CARS / WORD_BITS]; /* that it has looked at */
    size_t toll_count;
    Toll tolls[WAYS * LOT_MAX_CARS];
} Cut;

/* Whether the set has a place for the car past this end, and the cut does not have the end yet. */
SPECIALISED bool is_new_way_to(const Cut *cut, const uint64_t *set, End end)
{
    return set[end.word] & end.beyond && !bits_has(cut->ends[end.way], end.car);
}

/* An end that is paid for adds the tolls of other cars to the cut, and so counts as several. */
SPECIALISED int guess_size(const Stretches *stretches, const Cut *cut, const uint64_t *set, int car)
{
    int size = 0;
    for (Way way = 0; way < WAYS; way++) {
        const End end = end_of(stretches, car, way);
        size += is_new_way_to(cut, set, end) * (is_paid(stretches, end) ? PAID_END_SIZE : 1);
    }
    stretches->pairs->effort->work++;
    return size;
}

/* Of the cars whose stretches fall short of the set, the one that seems to add least to the cut:
 * small cuts leave more departures for others. */
SPECIALISED int choose_car(const Stretches *stretches, const Cut *cut, const uint64_t *set,
                           int except)
{
    const Pairs *pairs = stretches->pairs;
    int chosen = NO_CAR, least = INT_MAX;
    for (size_t w = 0; w < pairs->words; w++)
        FOR_EACH_BIT (top, pairs_cars_missing(pairs, w, set[w] & stretches->reached.words[w])) {
            const int car = pairs->placements->car_of[w * WORD_BITS + top];
            const int size = car == except ? INT_MAX : guess_size(stretches, cut, set, car);
            chosen = size < least ? car : chosen;
            least = size < least ? size : least;
        }
    return chosen;
}

/* A plan that brings the car into the set passes an end of its stretch. It pays that end's toll,
 * or if that is paid, it first brings some other car to where it lets this one pass. */
PER_PROCESSOR static void gather(const Stretches *stretches, Cut *cut, const uint64_t *set, int car)
{
    for (Way way = 0; way < WAYS && car != NO_CAR; way++) {
        const End end = end_of(stretches, car, way);
        if (!is_new_way_to(cut, set, end))
            continue;
        bits_add(cut->ends[way], car);
        if (is_paid(stretches, end)) {
            const size_t next = end.word * WORD_BITS + __builtin_ctzll(end.next);
            const uint64_t *clear = pairs_with(stretches->pairs, next);
            gather(stretches, cut, clear, choose_car(stretches, cut, clear, car));
        } else {
            Toll toll = unpaid_toll(stretches, end);
            toll.bits &= cut->allowed->by_way[toll.way].words[end.word];
            cut->tolls[cut->toll_count] = toll;
            cut->toll_count += toll.bits != 0;
        }
    }
}

/* Counts the cut that keeps a car from the cube. False if it is empty: no plan can cross it. */
SPECIALISED bool count_cut(Stretches *stretches, Cut *cut, int car)
{
    cut->toll_count = 0;
    gather(stretches, cut, stretches->cube->words, car);
    memset(cut->ends, 0, sizeof cut->ends);
    for (size_t i = 0; i < cut->toll_count; i++)
        stretches_pay(stretches, cut->tolls[i]);
    return cut->toll_count > 0;
}

/* Most cuts are of one car that has paid for no way towards the cube. Nothing that the other cars
 * do bears on these, so they need no spreading in between. */
SPECIALISED int count_plain_cuts(Stretches *stretches, Cut *cut, int most)
{
    const Pairs *pairs = stretches->pairs;
    const uint64_t *cube = stretches->cube->words;
    int cuts = 0;
    for (size_t w = 0; w < pairs->words; w++)
        FOR_EACH_BIT (top, pairs_cars_missing(pairs, w, cube[w] & pairs->start.words[w])) {
            const int car = pairs->placements->car_of[w * WORD_BITS + top];
            if (cuts == most || guess_size(stretches, cut, cube, car) >= PAID_END_SIZE)
                continue;
            if (!count_cut(stretches, cut, car))
                return CUTS_UNREACHABLE;
            cuts++;
        }
    return cuts;
}

PER_PROCESSOR static int count_up_to(const Pairs *pairs, const Departures *allowed,
                                     const Cube *cube, Departures *counted, int most)
{
    /* Both are too large to clear for each cube. */
    Stretches stretches;
    Cut cut;
    stretches.pairs = pairs;
    stretches.cube = cube;
    stretches.counted = counted;
    stretches_reset(&stretches);
    cut.allowed = allowed;
    memset(cut.ends, 0, sizeof cut.ends);
    pairs->effort->work += 20;
    int cuts = count_plain_cuts(&stretches, &cut, most);
    while (cuts != CUTS_UNREACHABLE && cuts < most) {
        SPECIALISE_FOR_WORDS(pairs->words, stretches_spread, &stretches);
        const int car = choose_car(&stretches, &cut, cube->words, NO_CAR);
        if (car == NO_CAR)
            break;
        cuts = count_cut(&stretches, &cut, car) ? cuts + 1 : CUTS_UNREACHABLE;
    }
    return cuts;
}

int cuts_count(const Pairs *pairs, const Departures *allowed, const Cube *cube, Departures *counted)
{
    return count_up_to(pairs, allowed, cube, counted, INT_MAX);
}

bool cuts_find(const Pairs *pairs, const Cube *cube, const Departures *given, Departures *cut)
{
    const Departures every = every_departure(pairs);
    *cut = *given;
    const bool found = count_up_to(pairs, &every, cube, cut, 1) != 0;
    departures_remove_all(cut, given, pairs->vectors);
    return found;
}
