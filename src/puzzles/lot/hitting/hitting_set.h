/* The hitting-set problem: choose the fewest departures that include one of every landmark.
 *
 * A local search finds most such sets at once, but proves nothing when it fails. Only the branch
 * and bound may say that there is no set of some size. */
#pragma once

#include "puzzles/lot/cubes/departures.h"
#include "search/random.h"

enum { MAX_LANDMARKS = 1024, MAX_ELEMENTS = 1024 };

/* Of landmarks or of elements. */
typedef struct {
    uint64_t words[MAX_LANDMARKS / WORD_BITS];
} Set;

/* Departures that are in just the same landmarks are interchangeable, and count as one element.
 * Element 0 hits none. */
typedef struct {
    size_t landmark_count, element_count;
    uint16_t element_of[WAYS][MAX_PLACEMENTS];
    uint16_t departure_counts[MAX_ELEMENTS];
    Set hit_by[MAX_ELEMENTS];
    Set elements_of[MAX_LANDMARKS];
} HittingProblem;

void hitting_init(HittingProblem *hitting);

/* False if the problem is full; it is then of no more use. */
bool hitting_add(HittingProblem *hitting, const Departures *landmark, size_t words);

/* All that the elements stand for. */
Departures hitting_departures(const HittingProblem *hitting, const Set *elements, size_t words);

/* For each of the elements, its departure that is nearest to its car's start. */
Departures hitting_likeliest(const HittingProblem *hitting, const Set *elements,
                             const Pairs *pairs);

/* Swaps one element at a time for another that hits more. Start with a zeroed one. Each search goes
 * on from the set that the last one left. */
typedef struct {
    Random random;
    Set chosen;
    uint32_t weights[MAX_LANDMARKS]; /* how many swaps each has gone unhit */
    uint32_t dropped_at[MAX_ELEMENTS], swaps;
} LocalSearch;

/* True if `chosen` then hits them all with at most `size`. No landmark is empty. */
bool local_search_run(LocalSearch *local, const HittingProblem *hitting, int size, int most_swaps,
                      Effort *effort);

/* The elements that could take the place of a chosen one, with every landmark still hit. */
Set local_search_substitutes(const LocalSearch *local, const HittingProblem *hitting);

typedef struct {
    Set open;    /* the landmarks that are not hit yet */
    Set usable;  /* the elements that have not been ruled out */
    int element; /* the one being tried */
} Branch;

/* The branch and bound: takes an element, and if that fails, rules it out. */
typedef struct {
    const HittingProblem *hitting;
    Effort *effort;
    int size;  /* the most elements that may be taken */
    int depth; /* how many have been; -1 once every branch has failed */
    Branch branches[MAX_LANDMARKS + 1];
} Tree;

typedef enum { TREE_UNDECIDED, TREE_FOUND, TREE_IMPOSSIBLE } TreeResult;

/* The problem stays as it is until the tree is decided or begun again. */
void tree_begin(Tree *tree, const HittingProblem *hitting, int size, Effort *effort);

/* Goes on for about `work` units. Sets `found` only if it finds the elements. */
TreeResult tree_run(Tree *tree, uint64_t work, Set *found);
