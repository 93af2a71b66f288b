/* Cuts come from an easier puzzle, in which a car is at once everywhere that it has been. Counted
 * departures are free there, and spread each car over a stretch of its line. While the stretches
 * fall short of the cube, what holds them back is one more cut. */
#include "puzzles/lot/backward/estimate.h"

#include "search/compiler.h"

#include <limits.h>
#include <string.h>

enum { CAR_WORDS = LOT_MAX_CARS / WORD_BITS };

/* Some departures of one car, as bits of its word. */
typedef struct {
    Way way;
    uint64_t bits;
} Toll;

typedef struct {
    const Pairs *pairs;
    const Departures *allowed;
    const Cube *cube;
    Departures *counted;
    Cube stretches;
    uint64_t spreading[WAYS][CAR_WORDS]; /* the ends that may have their toll paid */

    /* The cut being gathered. */
    uint64_t visited[WAYS][CAR_WORDS];
    size_t toll_count;
    struct {
        int car;
        Toll toll;
    } tolls[WAYS * LOT_MAX_CARS];
} Relaxation;

/* One end of a car's stretch. */
typedef struct {
    Way way;
    size_t word;
    uint64_t own, beyond, next; /* the car's bits, those past the end, and the nearest of them */
} End;

SPECIALISED End end_of(const Relaxation *relaxation, int car, Way way)
{
    const Range range = relaxation->pairs->placements->ranges[car];
    End end = {way, range_word(range), .own = range_mask(range)};
    const uint64_t stretch = relaxation->stretches.words[end.word] & end.own;
    end.beyond = end.own & ~stretch & (way == WAY_UP ? -stretch : stretch - 1);
    end.next = end.beyond & (stretch << 1 | stretch >> 1);
    return end;
}

/* To pass the end, the car must depart that way from short of it. If the cube has no place for it
 * out there, it must also depart back. Returns the first of these of which none is counted. */
SPECIALISED Toll unpaid_toll(const Relaxation *relaxation, End end)
{
    const bool by_steps = relaxation->pairs->placements->lot->metric == METRIC_STEPS;
    const uint64_t last = end.way == WAY_UP ? end.next >> 1 : end.next << 1;
    const Toll out = {end.way, by_steps ? last : end.own & ~end.beyond};
    const Toll back = {!end.way, by_steps ? end.next : end.beyond};
    const Cube *counted = relaxation->counted->by_way;
    if (!(counted[out.way].words[end.word] & out.bits))
        return out;
    if (!(relaxation->cube->words[end.word] & end.beyond) &&
        !(counted[back.way].words[end.word] & back.bits))
        return back;
    return (Toll){0};
}

SPECIALISED const uint64_t *row_past(const Relaxation *relaxation, End end)
{
    return pairs_with(relaxation->pairs, end.word * WORD_BITS + __builtin_ctzll(end.next));
}

/* Whether the stretch of every car has a placement in the set. */
SPECIALISED bool reaches(const Relaxation *relaxation, const Vector *set)
{
    const Pairs *pairs = relaxation->pairs;
    Vector missing = {0};
    for (size_t v = 0; v < pairs->vectors; v++) {
        const Vector shared = set[v] & relaxation->stretches.vectors[v];
        const Vector tops = pairs->tops.vectors[v];
        missing |= CARS_IN(shared, pairs->lowers.vectors[v], tops) ^ tops;
    }
    return !vector_has_any(&missing);
}

/* Moves one end as far as it goes for free. True if it moved. */
SPECIALISED bool spread_end(Relaxation *relaxation, int car, Way way)
{
    for (bool moved = false;; moved = true) {
        const End end = end_of(relaxation, car, way);
        relaxation->pairs->effort->work++;
        if (!end.next || unpaid_toll(relaxation, end).bits) {
            bits_remove(relaxation->spreading[way], car);
            return moved;
        }
        relaxation->stretches.words[end.word] |= end.next;
        if (!reaches(relaxation, (const Vector *)row_past(relaxation, end))) {
            relaxation->stretches.words[end.word] ^= end.next;
            return moved;
        }
    }
}

SPECIALISED void spread(Relaxation *relaxation)
{
    for (bool moved = true; moved;) {
        moved = false;
        for (size_t w = 0; w < CAR_WORDS; w++) {
            FOR_EACH_BIT (low, relaxation->spreading[WAY_DOWN][w])
                moved |= spread_end(relaxation, w * WORD_BITS + low, WAY_DOWN);
            FOR_EACH_BIT (low, relaxation->spreading[WAY_UP][w])
                moved |= spread_end(relaxation, w * WORD_BITS + low, WAY_UP);
        }
    }
}

/* Whether the set has a place for the car past this end, and the cut does not have the end yet. */
SPECIALISED bool is_new_way_to(const Relaxation *relaxation, const uint64_t *set, int car, End end)
{
    return set[end.word] & end.beyond && !bits_has(relaxation->visited[end.way], car);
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
            int size = 0;
            for (Way way = 0; way < WAYS; way++) {
                const End end = end_of(relaxation, car, way);
                if (is_new_way_to(relaxation, set, car, end))
                    size += unpaid_toll(relaxation, end).bits ? 1 : 3;
            }
            pairs->effort->work++;
            if (size < least && car != except) {
                chosen = car;
                least = size;
            }
        }
    return chosen;
}

/* A plan that brings the cars into the set passes an end of the chosen car's stretch. It pays that
 * end's toll, or if that is paid, first brings the other cars to where they let it pass. */
PER_PROCESSOR static void gather_cut(Relaxation *relaxation, const uint64_t *set, int except)
{
    const int car = choose_car(relaxation, set, except);
    for (Way way = 0; way < WAYS && car >= 0; way++) {
        const End end = end_of(relaxation, car, way);
        if (!is_new_way_to(relaxation, set, car, end))
            continue;
        bits_add(relaxation->visited[way], car);
        Toll toll = unpaid_toll(relaxation, end);
        if (!toll.bits)
            gather_cut(relaxation, row_past(relaxation, end), car);
        toll.bits &= relaxation->allowed->by_way[toll.way].words[end.word];
        relaxation->tolls[relaxation->toll_count].car = car;
        relaxation->tolls[relaxation->toll_count].toll = toll;
        relaxation->toll_count += toll.bits != 0;
    }
}

SPECIALISED void let_spread(Relaxation *relaxation, int car)
{
    bits_add(relaxation->spreading[WAY_DOWN], car);
    bits_add(relaxation->spreading[WAY_UP], car);
}

/* False if the cut is empty, so that no plan can cross it. */
SPECIALISED bool count_cut(Relaxation *relaxation)
{
    memset(relaxation->visited, 0, sizeof relaxation->visited);
    relaxation->toll_count = 0;
    gather_cut(relaxation, relaxation->cube->words, -1);
    for (size_t i = 0; i < relaxation->toll_count; i++) {
        const int car = relaxation->tolls[i].car;
        const Toll toll = relaxation->tolls[i].toll;
        const size_t word = range_word(relaxation->pairs->placements->ranges[car]);
        relaxation->counted->by_way[toll.way].words[word] |= toll.bits;
        let_spread(relaxation, car);
    }
    return relaxation->toll_count > 0;
}

PER_PROCESSOR static int count_cuts(Relaxation *relaxation)
{
    const Pairs *pairs = relaxation->pairs;
    const Cube *counted = relaxation->counted->by_way;
    cube_copy(relaxation->stretches.vectors, pairs->start.vectors, pairs->vectors);
    memset(relaxation->spreading, 0, sizeof relaxation->spreading);
    for (size_t w = 0; w < pairs->words; w++) {
        const uint64_t free = counted[WAY_DOWN].words[w] | counted[WAY_UP].words[w];
        FOR_EACH_BIT (top, CARS_IN(free, pairs->lowers.words[w], pairs->tops.words[w]))
            let_spread(relaxation, pairs->placements->car_of[w * WORD_BITS + top]);
    }
    for (int cuts = 0;; cuts++) {
        spread(relaxation);
        if (reaches(relaxation, relaxation->cube->vectors))
            return cuts;
        if (!count_cut(relaxation))
            return ESTIMATE_UNREACHABLE;
    }
}

int estimate_cuts(const Pairs *pairs, const Departures *allowed, const Cube *cube,
                  Departures *counted)
{
    Relaxation relaxation; /* too large to clear for each cube */
    relaxation.pairs = pairs;
    relaxation.allowed = allowed;
    relaxation.cube = cube;
    relaxation.counted = counted;
    return count_cuts(&relaxation);
}
