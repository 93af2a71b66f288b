/* Cuts come from an easier puzzle, in which a car is at once everywhere that it has been. Counted
 * departures are free there, and spread each car over a stretch of its line. While the stretches
 * fall short of the cube, what holds them back is one more cut. */
#include "puzzles/lot/backward/cuts.h"

#include "search/compiler.h"

#include <limits.h>
#include <string.h>

enum { CAR_WORDS = LOT_MAX_CARS / WORD_BITS, PAID_END_SIZE = WAYS + 1 };

/* Some departures of one car, as bits of its word. */
typedef struct {
    int car;
    Way way;
    uint64_t bits;
} Toll;

typedef struct {
    const Pairs *pairs;
    const Departures *allowed;
    const Cube *cube;
    Departures *counted;
    Cube stretches;
    Cube paid; /* the placements that counted departures pay for, though cars may block the way */
    int cuts;
    size_t tests;

    /* The cut being gathered. */
    uint64_t visited[WAYS][CAR_WORDS];
    size_t toll_count;
    Toll tolls[WAYS * LOT_MAX_CARS];
} Relaxation;

/* One end of a car's stretch. */
typedef struct {
    int car;
    Way way;
    size_t word;
    uint64_t own, beyond, next; /* the car's bits, those past the end, and the nearest of them */
} End;

SPECIALISED End end_of(const Relaxation *relaxation, int car, Way way)
{
    const Range range = relaxation->pairs->placements->ranges[car];
    End end = {car, way, range_word(range), .own = range_mask(range)};
    const uint64_t stretch = relaxation->stretches.words[end.word] & end.own;
    end.beyond = end.own & ~stretch & (way == WAY_UP ? -stretch : stretch - 1);
    end.next = end.beyond & (stretch << 1 | stretch >> 1);
    return end;
}

SPECIALISED bool is_by_steps(const Relaxation *relaxation)
{
    return relaxation->pairs->placements->lot->metric == METRIC_STEPS;
}

/* The bits from the word's lowest one up, and from its highest one down. */
SPECIALISED uint64_t from_lowest(uint64_t word)
{
    return word | -word;
}

SPECIALISED uint64_t to_highest(uint64_t word)
{
    return word ? UINT64_MAX >> __builtin_clzll(word) : 0;
}

/* To reach a placement, a car must depart towards it from short of it. If the cube has no place
 * for the car that far out, it must also depart back. The placement is paid for if both count. */
SPECIALISED void update_paid(Relaxation *relaxation, Range range)
{
    const size_t w = range_word(range);
    const uint64_t own = range_mask(range), ends = relaxation->cube->words[w] & own;
    const uint64_t down = relaxation->counted->by_way[WAY_DOWN].words[w] & own;
    const uint64_t up = relaxation->counted->by_way[WAY_UP].words[w] & own;
    const uint64_t above = from_lowest(relaxation->pairs->start.words[w] & own);
    const uint64_t paid_above = is_by_steps(relaxation)
                                    ? up << 1 & (to_highest(ends) | down)
                                    : from_lowest(up) << 1 & to_highest(ends | down);
    const uint64_t paid_below = is_by_steps(relaxation)
                                    ? down >> 1 & (from_lowest(ends) | up)
                                    : to_highest(down) >> 1 & from_lowest(ends | up);
    relaxation->paid.words[w] |= ((paid_above & above) | (paid_below & ~above)) & own;
}

/* The departures, out or else back, for want of which the next placement is not paid for. */
SPECIALISED Toll unpaid_toll(const Relaxation *relaxation, End end)
{
    const uint64_t last = end.way == WAY_UP ? end.next >> 1 : end.next << 1;
    const uint64_t out = is_by_steps(relaxation) ? last : end.own & ~end.beyond;
    if (relaxation->counted->by_way[end.way].words[end.word] & out)
        return (Toll){end.car, !end.way, is_by_steps(relaxation) ? end.next : end.beyond};
    return (Toll){end.car, end.way, out};
}

SPECIALISED bool is_paid(const Relaxation *relaxation, End end)
{
    return relaxation->paid.words[end.word] & end.next;
}

/* Whether every other car's stretch has a place that can stand with a bit of word `at`. */
SPECIALISED bool lets_pass(const Relaxation *relaxation, size_t at, size_t low)
{
    const Pairs *pairs = relaxation->pairs;
    const uint64_t *clear = pairs_with(pairs, at * WORD_BITS + low);
    uint64_t missing = 0;
    for (size_t w = 0; w < pairs->words; w++) {
        const uint64_t stretches = relaxation->stretches.words[w] | (uint64_t)(w == at) << low;
        missing |= pairs_cars_missing(pairs, w, clear[w] & stretches);
    }
    return !missing;
}

/* Grows each stretch by the placements that are paid for and that the other cars can let it reach.
 */
SPECIALISED void spread(Relaxation *relaxation)
{
    const Pairs *pairs = relaxation->pairs;
    uint64_t *stretches = relaxation->stretches.words;
    for (size_t w = 0, idle = 0; idle < pairs->words; w = w + 1 < pairs->words ? w + 1 : 0) {
        const uint64_t before = stretches[w], lowers = pairs->lowers.words[w];
        const uint64_t next = ((before & lowers) << 1 | (before >> 1 & lowers)) & ~before;
        FOR_EACH_BIT (low, next & relaxation->paid.words[w]) {
            stretches[w] |= (uint64_t)lets_pass(relaxation, w, low) << low;
            relaxation->tests++;
        }
        idle = stretches[w] == before ? idle + 1 : 0;
    }
}

/* Whether the set has a place for the car past this end, and the cut does not have the end yet. */
SPECIALISED bool is_new_way_to(const Relaxation *relaxation, const uint64_t *set, int car, End end)
{
    return set[end.word] & end.beyond && !bits_has(relaxation->visited[end.way], car);
}

/* An end that is paid for adds the tolls of other cars to the cut, and so counts as several. */
SPECIALISED int guess_size(const Relaxation *relaxation, const uint64_t *set, int car)
{
    int size = 0;
    for (Way way = 0; way < WAYS; way++) {
        const End end = end_of(relaxation, car, way);
        if (is_new_way_to(relaxation, set, car, end))
            size += is_paid(relaxation, end) ? PAID_END_SIZE : 1;
    }
    relaxation->pairs->effort->work++;
    return size;
}

/* Of the cars whose stretches fall short of the set, the one that seems to add least to the cut:
 * small cuts leave more departures for others. -1 if there is none. */
SPECIALISED int choose_car(const Relaxation *relaxation, const uint64_t *set, int except)
{
    const Pairs *pairs = relaxation->pairs;
    int chosen = -1, least = INT_MAX;
    for (size_t w = 0; w < pairs->words; w++)
        FOR_EACH_BIT (top, pairs_cars_missing(pairs, w, set[w] & relaxation->stretches.words[w])) {
            const int car = pairs->placements->car_of[w * WORD_BITS + top];
            const int size = guess_size(relaxation, set, car);
            if (size < least && car != except) {
                chosen = car;
                least = size;
            }
        }
    return chosen;
}

/* A plan that brings the car into the set passes an end of its stretch. It pays that end's toll,
 * or if that is paid, it first brings some other car to where it lets this one pass. */
PER_PROCESSOR static void gather_cut(Relaxation *relaxation, const uint64_t *set, int car)
{
    for (Way way = 0; way < WAYS && car >= 0; way++) {
        const End end = end_of(relaxation, car, way);
        if (!is_new_way_to(relaxation, set, car, end))
            continue;
        bits_add(relaxation->visited[way], car);
        if (is_paid(relaxation, end)) {
            const size_t next = end.word * WORD_BITS + __builtin_ctzll(end.next);
            const uint64_t *clear = pairs_with(relaxation->pairs, next);
            gather_cut(relaxation, clear, choose_car(relaxation, clear, car));
            continue;
        }
        Toll toll = unpaid_toll(relaxation, end);
        toll.bits &= relaxation->allowed->by_way[toll.way].words[end.word];
        relaxation->tolls[relaxation->toll_count] = toll;
        relaxation->toll_count += toll.bits != 0;
    }
}

/* Counts the cut that keeps a car from the cube. False if it is empty: no plan can cross it. */
SPECIALISED bool count_cut(Relaxation *relaxation, int car)
{
    memset(relaxation->visited, 0, sizeof relaxation->visited);
    relaxation->toll_count = 0;
    gather_cut(relaxation, relaxation->cube->words, car);
    for (size_t i = 0; i < relaxation->toll_count; i++) {
        const Toll toll = relaxation->tolls[i];
        const Range range = relaxation->pairs->placements->ranges[toll.car];
        relaxation->counted->by_way[toll.way].words[range_word(range)] |= toll.bits;
        update_paid(relaxation, range);
    }
    relaxation->cuts++;
    return relaxation->toll_count > 0;
}

/* Most cuts are of one car that has paid for no way towards the cube. Nothing that the other cars
 * do bears on these, so they need no spreading in between. */
SPECIALISED bool count_plain_cuts(Relaxation *relaxation, int most)
{
    const Pairs *pairs = relaxation->pairs;
    const uint64_t *cube = relaxation->cube->words;
    for (size_t w = 0; w < pairs->words; w++)
        FOR_EACH_BIT (top, pairs_cars_missing(pairs, w, cube[w] & pairs->start.words[w])) {
            const int car = pairs->placements->car_of[w * WORD_BITS + top];
            memset(relaxation->visited, 0, sizeof relaxation->visited);
            if (relaxation->cuts < most && guess_size(relaxation, cube, car) < PAID_END_SIZE &&
                !count_cut(relaxation, car))
                return false;
        }
    return true;
}

PER_PROCESSOR static bool count_cuts(Relaxation *relaxation, int most)
{
    const Pairs *pairs = relaxation->pairs;
    const Placements *placements = pairs->placements;
    const uint64_t *cube = relaxation->cube->words;
    cube_copy(relaxation->stretches.vectors, pairs->start.vectors, pairs->vectors);
    for (size_t w = 0; w < pairs->words; w++) {
        relaxation->paid.words[w] = 0;
        FOR_EACH_BIT (top, departing_cars(pairs, relaxation->counted, w))
            update_paid(relaxation, placements->ranges[placements->car_of[w * WORD_BITS + top]]);
    }
    if (!count_plain_cuts(relaxation, most))
        return false;
    while (relaxation->cuts < most) {
        spread(relaxation);
        const int car = choose_car(relaxation, cube, -1);
        if (car < 0)
            break;
        if (!count_cut(relaxation, car))
            return false;
    }
    return true;
}

static int count_up_to(const Pairs *pairs, const Departures *allowed, const Cube *cube,
                       Departures *counted, int most)
{
    Relaxation relaxation; /* too large to clear for each cube */
    relaxation.pairs = pairs;
    relaxation.allowed = allowed;
    relaxation.cube = cube;
    relaxation.counted = counted;
    relaxation.cuts = 0;
    relaxation.tests = 0;
    const bool is_reachable = count_cuts(&relaxation, most);
    pairs->effort->work += 10 + relaxation.cuts + relaxation.tests * (2 + pairs->words) / 10;
    return is_reachable ? relaxation.cuts : CUTS_UNREACHABLE;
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
    pairs->effort->work += 10;
    return found;
}
