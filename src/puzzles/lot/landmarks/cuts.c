/* Cuts come from a relaxation: an easier puzzle in which a car is at once everywhere that it has
 * been, on a stretch of its line around its start. A stretch grows by a placement once two things
 * hold: the counted departures enable the trip there, and every other car's stretch has a placement
 * out of the way.
 *
 * When nothing can grow and some car is still short of the cube, every real plan must make one of
 * the departures that the relaxation is missing. Those are a cut. Counting them too lets it grow
 * on, to the next cut. This is the LM-cut heuristic; docs/large-boards.md works an example. */
#include "puzzles/lot/landmarks/cuts.h"

#include "search/compiler.h"

#include <limits.h>
#include <string.h>

typedef struct {
    const Pairs *pairs;
    const Cube *cube; /* where the cars must end */
    Departures *counted;
    Cube reached; /* every car's stretch */
    Cube enabled; /* where the counted departures could take each car, were nothing in its way */
} Relaxation;

/* One end of a car's stretch. */
typedef struct {
    int car;
    Way way;
    size_t word;
    uint64_t own, beyond, next; /* the car's bits, those past the end, and the nearest of them */
} End;

/* Some departures of one car, as bits of its word. */
typedef struct {
    int car;
    Way way;
    uint64_t bits;
} CarDepartures;

SPECIALISED End end_of(const Relaxation *relaxation, int car, Way way)
{
    const Range range = relaxation->pairs->placements->ranges[car];
    End end = {car, way, range_word(range), .own = range_mask(range)};
    const uint64_t stretch = relaxation->reached.words[end.word] & end.own;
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
 * for the car that far out, it must also depart back. It is enabled once both are counted. */
SPECIALISED void update_enabled(Relaxation *relaxation, Range range)
{
    const size_t w = range_word(range);
    const uint64_t own = range_mask(range), ends = relaxation->cube->words[w] & own;
    const uint64_t down = relaxation->counted->by_way[WAY_DOWN].words[w] & own;
    const uint64_t up = relaxation->counted->by_way[WAY_UP].words[w] & own;
    const uint64_t above = from_lowest(relaxation->pairs->start.words[w] & own);
    const uint64_t enabled_above = is_by_steps(relaxation)
                                       ? up << 1 & (to_highest(ends) | down)
                                       : from_lowest(up) << 1 & to_highest(ends | down);
    const uint64_t enabled_below = is_by_steps(relaxation)
                                       ? down >> 1 & (from_lowest(ends) | up)
                                       : to_highest(down) >> 1 & from_lowest(ends | up);
    relaxation->enabled.words[w] |= ((enabled_above & above) | (enabled_below & ~above)) & own;
}

/* The departures that would enable the next placement: those that lead out to it, or if one of
 * them is counted already, those that lead back. */
SPECIALISED CarDepartures missing_departures(const Relaxation *relaxation, End end)
{
    const uint64_t last = end.way == WAY_UP ? end.next >> 1 : end.next << 1;
    const uint64_t out = is_by_steps(relaxation) ? last : end.own & ~end.beyond;
    if (relaxation->counted->by_way[end.way].words[end.word] & out)
        return (CarDepartures){end.car, !end.way, is_by_steps(relaxation) ? end.next : end.beyond};
    return (CarDepartures){end.car, end.way, out};
}

SPECIALISED bool is_enabled(const Relaxation *relaxation, End end)
{
    return relaxation->enabled.words[end.word] & end.next;
}

/* Whether every other car's stretch has a place that can stand with a bit of word `at`. */
SPECIALISED bool lets_pass(const Relaxation *relaxation, size_t at, size_t low, size_t words)
{
    const Pairs *pairs = relaxation->pairs;
    const uint64_t *clear = pairs_with(pairs, at * WORD_BITS + low);
    uint64_t missing = 0;
    for (size_t w = 0; w < words; w++) {
        const uint64_t reached = relaxation->reached.words[w] | (uint64_t)(w == at) << low;
        missing |= pairs_cars_missing(pairs, w, clear[w] & reached);
    }
    return !missing;
}

/* Grows the stretches until none can. */
SPECIALISED void relaxation_spread(Relaxation *relaxation, size_t words)
{
    const Pairs *pairs = relaxation->pairs;
    uint64_t *reached = relaxation->reached.words;
    size_t tests = 0;
    for (size_t w = 0, idle = 0; idle < words; w = w + 1 < words ? w + 1 : 0) {
        const uint64_t before = reached[w], lowers = pairs->lowers.words[w];
        const uint64_t next = ((before & lowers) << 1 | (before >> 1 & lowers)) & ~before;
        FOR_EACH_BIT (low, next & relaxation->enabled.words[w]) {
            reached[w] |= (uint64_t)lets_pass(relaxation, w, low, words) << low;
            tests++;
        }
        idle = reached[w] == before ? idle + 1 : 0;
    }
    pairs->effort->work += 2 + tests * (2 + words) / 12;
}

SPECIALISED void relaxation_reset(Relaxation *relaxation)
{
    const Pairs *pairs = relaxation->pairs;
    const Placements *placements = pairs->placements;
    for (size_t w = 0; w < pairs->words; w++) {
        relaxation->reached.words[w] = pairs->start.words[w];
        relaxation->enabled.words[w] = 0;
        FOR_EACH_BIT (top, departing_cars(pairs, relaxation->counted, w))
            update_enabled(relaxation, placements->ranges[placements->car_of[w * WORD_BITS + top]]);
    }
}

SPECIALISED void relaxation_count(Relaxation *relaxation, CarDepartures part)
{
    const Range range = relaxation->pairs->placements->ranges[part.car];
    relaxation->counted->by_way[part.way].words[range_word(range)] |= part.bits;
    update_enabled(relaxation, range);
}

enum { NO_CAR = -1, BLOCKED_END_SIZE = WAYS + 1 };

/* The cut being gathered. */
typedef struct {
    const Departures *allowed;
    uint64_t ends[WAYS][LOT_MAX_CARS / WORD_BITS]; /* that it has looked at */
    size_t part_count;
    CarDepartures parts[WAYS * LOT_MAX_CARS]; /* at most one for each end */
} Cut;

/* Whether the set has a placement for the car past this end, which the cut has yet to visit. */
SPECIALISED bool is_new_way_to(const Cut *cut, const uint64_t *set, End end)
{
    return set[end.word] & end.beyond && !bits_has(cut->ends[end.way], end.car);
}

/* An end whose next placement is enabled must be blocked by another car, whose own ends then join
 * the cut. So it counts as several. */
SPECIALISED int guess_size(const Relaxation *relaxation, const Cut *cut, const uint64_t *set,
                           int car)
{
    int size = 0;
    for (Way way = 0; way < WAYS; way++) {
        const End end = end_of(relaxation, car, way);
        size += is_new_way_to(cut, set, end) * (is_enabled(relaxation, end) ? BLOCKED_END_SIZE : 1);
    }
    relaxation->pairs->effort->work++;
    return size;
}

/* Of the cars whose stretches fall short of the set, the one that seems to add least to the cut:
 * small cuts leave more departures for others. */
SPECIALISED int choose_car(const Relaxation *relaxation, const Cut *cut, const uint64_t *set,
                           int except)
{
    const Pairs *pairs = relaxation->pairs;
    int chosen = NO_CAR, least = INT_MAX;
    for (size_t w = 0; w < pairs->words; w++)
        FOR_EACH_BIT (top, pairs_cars_missing(pairs, w, set[w] & relaxation->reached.words[w])) {
            const int car = pairs->placements->car_of[w * WORD_BITS + top];
            const int size = car == except ? INT_MAX : guess_size(relaxation, cut, set, car);
            chosen = size < least ? car : chosen;
            least = size < least ? size : least;
        }
    return chosen;
}

/* A plan that brings the car into the set passes an end of its stretch. If departures are missing
 * there, they go into the cut. If not, another car blocks that end, and the plan must first bring
 * that one out of the way. Each end is visited once, which bounds the recursion. */
PER_PROCESSOR static void gather(const Relaxation *relaxation, Cut *cut, const uint64_t *set,
                                 int car)
{
    for (Way way = 0; way < WAYS && car != NO_CAR; way++) {
        const End end = end_of(relaxation, car, way);
        if (!is_new_way_to(cut, set, end))
            continue;
        bits_add(cut->ends[way], car);
        if (is_enabled(relaxation, end)) {
            const size_t next = end.word * WORD_BITS + __builtin_ctzll(end.next);
            const uint64_t *clear = pairs_with(relaxation->pairs, next);
            gather(relaxation, cut, clear, choose_car(relaxation, cut, clear, car));
        } else {
            CarDepartures part = missing_departures(relaxation, end);
            part.bits &= cut->allowed->by_way[part.way].words[end.word];
            cut->parts[cut->part_count] = part;
            cut->part_count += part.bits != 0;
        }
    }
}

/* Counts the cut that keeps a car from the cube. False if it is empty: no plan can cross it. */
SPECIALISED bool count_cut(Relaxation *relaxation, Cut *cut, int car)
{
    cut->part_count = 0;
    gather(relaxation, cut, relaxation->cube->words, car);
    memset(cut->ends, 0, sizeof cut->ends);
    for (size_t i = 0; i < cut->part_count; i++)
        relaxation_count(relaxation, cut->parts[i]);
    return cut->part_count > 0;
}

/* Most cuts say only that one car must set out towards the cube. No other car bears on those, so
 * they are counted without growing the stretches in between. */
SPECIALISED int count_plain_cuts(Relaxation *relaxation, Cut *cut, int most)
{
    const Pairs *pairs = relaxation->pairs;
    const uint64_t *cube = relaxation->cube->words;
    int cuts = 0;
    for (size_t w = 0; w < pairs->words; w++)
        FOR_EACH_BIT (top, pairs_cars_missing(pairs, w, cube[w] & pairs->start.words[w])) {
            const int car = pairs->placements->car_of[w * WORD_BITS + top];
            if (cuts == most || guess_size(relaxation, cut, cube, car) >= BLOCKED_END_SIZE)
                continue;
            if (!count_cut(relaxation, cut, car))
                return CUTS_UNREACHABLE;
            cuts++;
        }
    return cuts;
}

PER_PROCESSOR static int count_up_to(const Pairs *pairs, const Departures *allowed,
                                     const Cube *cube, Departures *counted, int most)
{
    /* Both are too large to clear for each cube. */
    Relaxation relaxation;
    Cut cut;
    relaxation.pairs = pairs;
    relaxation.cube = cube;
    relaxation.counted = counted;
    relaxation_reset(&relaxation);
    cut.allowed = allowed;
    memset(cut.ends, 0, sizeof cut.ends);
    pairs->effort->work += 20;
    int cuts = count_plain_cuts(&relaxation, &cut, most);
    while (cuts != CUTS_UNREACHABLE && cuts < most) {
        SPECIALISE_FOR_WORDS(pairs->words, relaxation_spread, &relaxation);
        const int car = choose_car(&relaxation, &cut, cube->words, NO_CAR);
        if (car == NO_CAR)
            break;
        cuts = count_cut(&relaxation, &cut, car) ? cuts + 1 : CUTS_UNREACHABLE;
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
