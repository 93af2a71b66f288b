#include "puzzles/lot/hitting/hitting_set.h"
#include "support/suite.h"

enum { ELEMENTS = 14, MOST_LANDMARKS = 90 };

/* Elements lie far apart, so that they span words and both ways. */
static Departure departure_of(int element)
{
    return (Departure){element * 37, element % WAYS};
}

static Departures departures_of(unsigned elements)
{
    Departures set = {0};
    FOR_EACH_BIT (element, elements)
        departures_add(&set, departure_of(element));
    return set;
}

static bool hits_all(unsigned elements, const unsigned *landmarks, int count)
{
    for (int i = 0; i < count; i++)
        if (!(elements & landmarks[i]))
            return false;
    return true;
}

static int fewest_by_trying_all(const unsigned *landmarks, int count)
{
    int fewest = ELEMENTS;
    for (unsigned elements = 0; elements < 1U << ELEMENTS; elements++)
        if (__builtin_popcount(elements) < fewest && hits_all(elements, landmarks, count))
            fewest = __builtin_popcount(elements);
    return fewest;
}

static unsigned elements_of(const HittingProblem *hitting, const Set *found)
{
    const Departures set = hitting_departures(hitting, found, MAX_PLACEMENT_WORDS);
    unsigned elements = 0;
    for (int element = 0; element < ELEMENTS; element++)
        elements |= (unsigned)departures_has(&set, departure_of(element)) << element;
    return elements;
}

static int size_of(const Set *set)
{
    int size = 0;
    for (int w = 0; w < COUNT_OF(set->words); w++)
        size += __builtin_popcountll(set->words[w]);
    return size;
}

static TreeResult decide(Tree *tree, const HittingProblem *hitting, int size, Set *found)
{
    Effort effort = {0};
    tree_begin(tree, hitting, size, &effort);
    TreeResult result = TREE_UNDECIDED;
    while (result == TREE_UNDECIDED)
        result = tree_run(tree, 30, found);
    return result;
}

START_TEST(the_fewest_elements_are_those_found_by_trying_every_set)
{
    static HittingProblem hitting;
    static Tree tree;
    Random random = {_i};
    for (int round = 0; round < 100; round++) {
        unsigned landmarks[MOST_LANDMARKS] = {0};
        const int count = random_between(&random, 1, MOST_LANDMARKS);
        hitting_init(&hitting);
        for (int i = 0; i < count; i++) {
            for (int size = random_between(&random, 2, 6); size > 0; size--)
                landmarks[i] |= 1U << random_below(&random, ELEMENTS);
            const Departures landmark = departures_of(landmarks[i]);
            ck_assert(hitting_add(&hitting, &landmark, MAX_PLACEMENT_WORDS));
        }
        const int fewest = fewest_by_trying_all(landmarks, count);
        Set found;
        ck_assert_int_eq(decide(&tree, &hitting, fewest - 1, &found), TREE_IMPOSSIBLE);
        ck_assert_int_eq(decide(&tree, &hitting, fewest, &found), TREE_FOUND);
        LocalSearch local = {0};
        ck_assert(!local_search_run(&local, &hitting, fewest - 1, 50, &(Effort){0}));
        ck_assert(local_search_run(&local, &hitting, fewest, 100000, &(Effort){0}));
        const Set sets[] = {found, local.chosen};
        for (int i = 0; i < COUNT_OF(sets); i++) {
            ck_assert_int_eq(size_of(&sets[i]), fewest);
            ck_assert(hits_all(elements_of(&hitting, &sets[i]), landmarks, count));
        }
    }
}
END_TEST

START_TEST(a_full_problem_says_so)
{
    static HittingProblem hitting;
    const bool is_each_new = _i;
    hitting_init(&hitting);
    int added = 0;
    for (;; added++) {
        Departures landmark = {0};
        for (Way way = 0; way < WAYS; way++)
            departures_add(&landmark, (Departure){is_each_new * (2 * added + way), way});
        departures_add(&landmark, (Departure){is_each_new * (2 * added + 3), WAY_UP});
        if (!hitting_add(&hitting, &landmark, MAX_PLACEMENT_WORDS))
            break;
    }
    ck_assert_int_eq(is_each_new ? (int)hitting.element_count : added,
                     is_each_new ? MAX_ELEMENTS : MAX_LANDMARKS);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_fewest_elements_are_those_found_by_trying_every_set, 0, 10);
    tcase_add_loop_test(tests, a_full_problem_says_so, 0, 2);
}
