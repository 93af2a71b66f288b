#include "puzzles/lot/hitting/hitting_set.h"

#include "search/compiler.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static inline size_t words_for(size_t bits)
{
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

/* The numbers below `count`. */
static inline Set set_of_first(size_t count)
{
    Set set = {0};
    for (size_t w = 0; w < words_for(count); w++)
        set.words[w] = count >= (w + 1) * WORD_BITS ? UINT64_MAX : low_bits(count % WORD_BITS);
    return set;
}

/* Runs the statement for each number in a set of numbers below `count`. `break` does not end it. */
#define FOR_EACH_IN(number, set, count)                                                            \
    for (size_t number##_word = 0; number##_word < words_for(count); number##_word++)              \
        for (uint64_t number##_left = (set)->words[number##_word], (number) = 0;                   \
             number##_left &&                                                                      \
             ((number) = number##_word * WORD_BITS + __builtin_ctzll(number##_left), true);        \
             number##_left &= number##_left - 1)

static inline int count_shared(const Set *one, const Set *other, size_t count)
{
    int shared = 0;
    for (size_t w = 0; w < words_for(count); w++)
        shared += __builtin_popcountll(one->words[w] & other->words[w]);
    return shared;
}

void hitting_init(HittingProblem *hitting)
{
    hitting->landmark_count = 0;
    hitting->element_count = 1;
    memset(hitting->element_of, 0, sizeof hitting->element_of);
    hitting->departure_counts[0] = UINT16_MAX;
    hitting->hit_by[0] = (Set){0};
}

static void add_hit(HittingProblem *hitting, size_t element, size_t landmark)
{
    bits_add(hitting->elements_of[landmark].words, element);
    bits_add(hitting->hit_by[element].words, landmark);
}

/* Makes a new element of some of an old one's departures. */
static size_t split(HittingProblem *hitting, size_t old, size_t departures)
{
    const size_t element = hitting->element_count++;
    hitting->departure_counts[old] -= departures;
    hitting->departure_counts[element] = departures;
    hitting->hit_by[element] = (Set){0};
    FOR_EACH_IN (landmark, &hitting->hit_by[old], hitting->landmark_count)
        add_hit(hitting, element, landmark);
    return element;
}

bool hitting_add(HittingProblem *hitting, const Departures *landmark, size_t words)
{
    if (hitting->landmark_count == MAX_LANDMARKS)
        return false;
    uint16_t inside[MAX_ELEMENTS] = {0}, heir[MAX_ELEMENTS] = {0};
    for (Way way = 0; way < WAYS; way++)
        FOR_EACH_IN (placement, &landmark->by_way[way], words * WORD_BITS)
            inside[hitting->element_of[way][placement]]++;
    hitting->elements_of[hitting->landmark_count] = (Set){0};
    for (size_t old = 0, count = hitting->element_count; old < count; old++) {
        if (inside[old] == 0)
            continue;
        if (hitting->element_count == MAX_ELEMENTS)
            return false;
        heir[old] =
            inside[old] < hitting->departure_counts[old] ? split(hitting, old, inside[old]) : old;
        add_hit(hitting, heir[old], hitting->landmark_count);
    }
    for (Way way = 0; way < WAYS; way++)
        FOR_EACH_IN (placement, &landmark->by_way[way], words * WORD_BITS)
            hitting->element_of[way][placement] = heir[hitting->element_of[way][placement]];
    hitting->landmark_count++;
    return true;
}

Departures hitting_departures(const HittingProblem *hitting, const Set *elements, size_t words)
{
    Departures departures = {0};
    for (Way way = 0; way < WAYS; way++)
        for (size_t placement = 0; placement < words * WORD_BITS; placement++)
            if (bits_has(elements->words, hitting->element_of[way][placement]))
                departures_add(&departures, (Departure){placement, way});
    return departures;
}

Departures hitting_likeliest(const HittingProblem *hitting, const Set *elements, const Pairs *pairs)
{
    const Placements *placements = pairs->placements;
    const Departures all = hitting_departures(hitting, elements, pairs->words);
    Departure nearest[MAX_ELEMENTS];
    uint8_t distances[MAX_ELEMENTS];
    memset(distances, UINT8_MAX, sizeof distances);
    for (Way way = 0; way < WAYS; way++)
        FOR_EACH_IN (placement, &all.by_way[way], pairs->words * WORD_BITS) {
            const size_t element = hitting->element_of[way][placement];
            const int start = placements->lot->start.of[placements->car_of[placement]];
            const int distance = abs(placement_position(placements, placement) - start);
            if (distance < distances[element]) {
                distances[element] = distance;
                nearest[element] = (Departure){placement, way};
            }
        }
    Departures likeliest = {0};
    FOR_EACH_IN (element, elements, hitting->element_count)
        departures_add(&likeliest, nearest[element]);
    pairs->effort->work += 20 + pairs->words * 10;
    return likeliest;
}

/* The local search. */

enum { NO_ELEMENT = -1 };

typedef struct {
    Set unhit, hit_once;
    int size; /* of the chosen set */
} Tally;

SPECIALISED Tally tally_hits(const LocalSearch *local, const HittingProblem *hitting)
{
    const size_t words = words_for(hitting->landmark_count);
    Tally tally = {.unhit = set_of_first(hitting->landmark_count)};
    FOR_EACH_IN (element, &local->chosen, hitting->element_count) {
        const uint64_t *hit = hitting->hit_by[element].words;
        for (size_t w = 0; w < words; w++) {
            tally.hit_once.words[w] &= ~hit[w];
            tally.hit_once.words[w] |= hit[w] & tally.unhit.words[w];
            tally.unhit.words[w] &= ~hit[w];
        }
        tally.size++;
    }
    return tally;
}

/* Of some elements, the one whose hits among some landmarks weigh most, or with a sign of -1 least.
 * A landmark weighs more the longer it has gone unhit, which leads the search out of dead ends. */
SPECIALISED int choose(const LocalSearch *local, const HittingProblem *hitting, const Set *elements,
                       int except, const Set *landmarks, int sign)
{
    int chosen = except;
    int64_t most = INT64_MIN;
    FOR_EACH_IN (element, elements, hitting->element_count) {
        int64_t weight = 0;
        for (size_t w = 0; w < words_for(hitting->landmark_count); w++)
            FOR_EACH_BIT (landmark, hitting->hit_by[element].words[w] & landmarks->words[w])
                weight += 1 + local->weights[w * WORD_BITS + landmark];
        const int64_t score = sign * weight * (1 << 24) - local->dropped_at[element];
        if (score > most && (int)element != except) {
            most = score;
            chosen = element;
        }
    }
    return chosen;
}

/* Adds to the weight of each, and returns one of them at random; -1 if there is none. */
SPECIALISED int pick_unhit(LocalSearch *local, const HittingProblem *hitting, const Set *unhit)
{
    int picked = -1, count = 0;
    FOR_EACH_IN (landmark, unhit, hitting->landmark_count) {
        local->weights[landmark]++;
        if (random_below(&local->random, ++count) == 0)
            picked = landmark;
    }
    return picked;
}

PER_PROCESSOR static bool swap(LocalSearch *local, const HittingProblem *hitting, int size,
                               int most_swaps, Effort *effort)
{
    int added = NO_ELEMENT, dropped = NO_ELEMENT;
    for (int swaps = 0; swaps < most_swaps;) {
        const Tally tally = tally_hits(local, hitting);
        if (!effort_spend(effort, 4 + tally.size * words_for(hitting->landmark_count) / 4))
            return false;
        if (tally.size > size) {
            dropped = choose(local, hitting, &local->chosen, added, &tally.hit_once, -1);
            bits_remove(local->chosen.words, dropped);
            local->dropped_at[dropped] = ++local->swaps;
            swaps++;
            continue;
        }
        const int landmark = pick_unhit(local, hitting, &tally.unhit);
        if (landmark < 0)
            return true;
        added = choose(local, hitting, &hitting->elements_of[landmark], dropped, &tally.unhit, 1);
        bits_add(local->chosen.words, added);
    }
    return false;
}

bool local_search_run(LocalSearch *local, const HittingProblem *hitting, int size, int most_swaps,
                      Effort *effort)
{
    return swap(local, hitting, size, most_swaps, effort);
}

/* The elements that hit all that this one alone hits. */
static Set able_to_replace(const HittingProblem *hitting, const Tally *tally, size_t element)
{
    Set able = set_of_first(hitting->element_count);
    FOR_EACH_IN (landmark, &hitting->hit_by[element], hitting->landmark_count)
        if (bits_has(tally->hit_once.words, landmark))
            for (size_t w = 0; w < words_for(hitting->element_count); w++)
                able.words[w] &= hitting->elements_of[landmark].words[w];
    return able;
}

Set local_search_substitutes(const LocalSearch *local, const HittingProblem *hitting)
{
    const Tally tally = tally_hits(local, hitting);
    Set substitutes = {0};
    FOR_EACH_IN (element, &local->chosen, hitting->element_count) {
        const Set able = able_to_replace(hitting, &tally, element);
        for (size_t w = 0; w < words_for(hitting->element_count); w++)
            substitutes.words[w] |= able.words[w];
    }
    bits_remove(substitutes.words, 0);
    return substitutes;
}

/* The branch and bound. */

enum { SIZES = 32, NONE = -1 };

/* The open landmarks in lists by their counts of usable elements, the largest all in one. */
typedef struct {
    int16_t first[SIZES], next[MAX_LANDMARKS];
} BySize;

SPECIALISED bool sort_by_size(const Tree *tree, const Branch *branch, BySize *lists)
{
    const HittingProblem *hitting = tree->hitting;
    size_t count = 0;
    memset(lists->first, NONE, sizeof lists->first);
    FOR_EACH_IN (landmark, &branch->open, hitting->landmark_count) {
        const int size = MIN(SIZES - 1, count_shared(&hitting->elements_of[landmark],
                                                     &branch->usable, hitting->element_count));
        lists->next[landmark] = lists->first[size];
        lists->first[size] = landmark;
        count++;
    }
    tree->effort->work += 10 + count * (2 + words_for(hitting->element_count)) / 3;
    return count > 0;
}

/* Landmarks with no usable element in common need one each. False if that is too many. If it is
 * just as many as may be taken, then no element outside them is of any use. */
SPECIALISED bool may_suffice(const Tree *tree, Branch *branch, const BySize *lists)
{
    const size_t words = words_for(tree->hitting->element_count);
    int spare = tree->size - tree->depth;
    Set taken = {0};
    for (int size = 1; size < SIZES; size++)
        for (int landmark = lists->first[size]; landmark != NONE;
             landmark = lists->next[landmark]) {
            const uint64_t *elements = tree->hitting->elements_of[landmark].words;
            if (bits_intersect(elements, taken.words, words))
                continue;
            for (size_t w = 0; w < words; w++)
                taken.words[w] |= elements[w] & branch->usable.words[w];
            spare--;
        }
    if (spare == 0)
        branch->usable = taken;
    return spare >= 0 && lists->first[0] == NONE;
}

/* The element that is in the most of the smallest landmarks, each counting double for every element
 * that it has fewer. Ruling that one out soonest leaves a landmark with a single element. */
SPECIALISED int choose_element(const Tree *tree, const Branch *branch, const BySize *lists)
{
    enum { SIZES_COUNTED = 3 };
    const HittingProblem *hitting = tree->hitting;
    int least = 1, chosen = NONE, most = 0;
    while (lists->first[least] == NONE)
        least++;
    const int end = least == 1 ? 2 : MIN(SIZES, least + SIZES_COUNTED);
    uint16_t scores[MAX_ELEMENTS];
    memset(scores, 0, hitting->element_count * sizeof *scores);
    for (int size = least; size < end; size++)
        for (int landmark = lists->first[size]; landmark != NONE; landmark = lists->next[landmark])
            for (size_t w = 0; w < words_for(hitting->element_count); w++)
                FOR_EACH_BIT (low,
                              hitting->elements_of[landmark].words[w] & branch->usable.words[w]) {
                    const int element = (int)(w * WORD_BITS + low);
                    scores[element] += 1 << (end - size);
                    chosen = scores[element] > most ? element : chosen;
                    most = MAX(most, scores[element]);
                }
    return chosen;
}

SPECIALISED Set still_open(const HittingProblem *hitting, const Set *open, size_t element)
{
    Set rest = *open;
    for (size_t w = 0; w < words_for(hitting->landmark_count); w++)
        rest.words[w] &= ~hitting->hit_by[element].words[w];
    return rest;
}

/* Drops the element and all that it dominates: those that hit no open landmark that it misses. */
SPECIALISED void drop_with_weaker(const Tree *tree, Branch *branch, size_t element)
{
    const HittingProblem *hitting = tree->hitting;
    const Set rest = still_open(hitting, &branch->open, element);
    size_t tests = 0;
    FOR_EACH_IN (other, &branch->usable, hitting->element_count) {
        if (!bits_intersect(hitting->hit_by[other].words, rest.words,
                            words_for(hitting->landmark_count)))
            bits_remove(branch->usable.words, other);
        tests++;
    }
    tree->effort->work += tests * (1 + words_for(hitting->landmark_count)) / 12;
}

PER_PROCESSOR static void begin_at_root(Tree *tree)
{
    const HittingProblem *hitting = tree->hitting;
    Branch *root = tree->branches;
    *root = (Branch){.open = set_of_first(hitting->landmark_count),
                     .usable = set_of_first(hitting->element_count)};
    for (size_t element = 0; element < hitting->element_count; element++)
        if (bits_has(root->usable.words, element)) {
            drop_with_weaker(tree, root, element);
            bits_add(root->usable.words, element);
        }
}

void tree_begin(Tree *tree, const HittingProblem *hitting, int size, Effort *effort)
{
    tree->hitting = hitting;
    tree->effort = effort;
    tree->size = size;
    tree->depth = 0;
    begin_at_root(tree);
}

/* Takes one more element, or else gives up the last one. True if all the landmarks are hit. */
PER_PROCESSOR static bool advance(Tree *tree)
{
    Branch *branch = &tree->branches[tree->depth];
    BySize lists;
    if (!sort_by_size(tree, branch, &lists))
        return true;
    branch->element =
        may_suffice(tree, branch, &lists) ? choose_element(tree, branch, &lists) : NONE;
    if (branch->element != NONE)
        tree->branches[++tree->depth] = (Branch){
            still_open(tree->hitting, &branch->open, branch->element), branch->usable, NONE};
    else if (tree->depth-- > 0)
        drop_with_weaker(tree, &branch[-1], branch[-1].element);
    return false;
}

TreeResult tree_run(Tree *tree, uint64_t work, Set *found)
{
    for (const uint64_t end = tree->effort->work + work; tree->depth >= 0;) {
        if (tree->effort->work >= end)
            return TREE_UNDECIDED;
        if (advance(tree)) {
            *found = (Set){0};
            for (int depth = 0; depth < tree->depth; depth++)
                bits_add(found->words, tree->branches[depth].element);
            return TREE_FOUND;
        }
    }
    return TREE_IMPOSSIBLE;
}
