#include "puzzles/lot/landmarks/branch.h"
#include "puzzles/lot/landmarks/swap.h"
#include "support/suite.h"

enum { MEMBERS = 14, MOST_LANDMARKS = 90 };

/* Members lie far apart, so that they span words and both ways. */
static Departure departure_of(int member)
{
    return (Departure){member * 37, member % WAYS};
}

static Departures departures_of(unsigned members)
{
    Departures set = {0};
    FOR_EACH_BIT (member, members)
        departures_add(&set, departure_of(member));
    return set;
}

static bool hits_all(unsigned members, const unsigned *landmarks, int count)
{
    for (int i = 0; i < count; i++)
        if (!(members & landmarks[i]))
            return false;
    return true;
}

static int fewest_by_trying_all(const unsigned *landmarks, int count)
{
    int fewest = MEMBERS;
    for (unsigned members = 0; members < 1U << MEMBERS; members++)
        if (__builtin_popcount(members) < fewest && hits_all(members, landmarks, count))
            fewest = __builtin_popcount(members);
    return fewest;
}

static unsigned members_of(const Pool *pool, const Set *found)
{
    const Departures set = pool_departures(pool, found, MAX_PLACEMENT_WORDS);
    unsigned members = 0;
    for (int member = 0; member < MEMBERS; member++)
        members |= (unsigned)departures_has(&set, departure_of(member)) << member;
    return members;
}

static TreeResult decide(Tree *tree, const Pool *pool, int size, Set *found)
{
    Effort effort = {0};
    tree_begin(tree, pool, size, &effort);
    TreeResult result = TREE_UNDECIDED;
    while (result == TREE_UNDECIDED)
        result = tree_run(tree, 30, found);
    return result;
}

START_TEST(the_fewest_members_are_those_found_by_trying_every_set)
{
    static Pool pool;
    static Tree tree;
    Random random = {_i};
    for (int round = 0; round < 100; round++) {
        unsigned landmarks[MOST_LANDMARKS] = {0};
        const int count = random_between(&random, 1, MOST_LANDMARKS);
        pool_init(&pool);
        for (int i = 0; i < count; i++) {
            for (int size = random_between(&random, 2, 6); size > 0; size--)
                landmarks[i] |= 1U << random_below(&random, MEMBERS);
            const Departures landmark = departures_of(landmarks[i]);
            ck_assert(pool_add(&pool, &landmark, MAX_PLACEMENT_WORDS));
        }
        const int fewest = fewest_by_trying_all(landmarks, count);
        Set found;
        ck_assert_int_eq(decide(&tree, &pool, fewest - 1, &found), TREE_IMPOSSIBLE);
        ck_assert_int_eq(decide(&tree, &pool, fewest, &found), TREE_FOUND);
        Swapper swapper = {0};
        ck_assert(!swap_until_all_hit(&swapper, &pool, fewest - 1, 50, &(Effort){0}));
        ck_assert(swap_until_all_hit(&swapper, &pool, fewest, 100000, &(Effort){0}));
        const Set sets[] = {found, swapper.chosen};
        for (int i = 0; i < COUNT_OF(sets); i++) {
            ck_assert_int_eq(count_shared(&sets[i], &sets[i], MAX_MEMBERS), fewest);
            ck_assert(hits_all(members_of(&pool, &sets[i]), landmarks, count));
        }
    }
}
END_TEST

START_TEST(a_full_pool_says_so)
{
    static Pool pool;
    const bool is_each_new = _i;
    pool_init(&pool);
    int added = 0;
    for (;; added++) {
        Departures landmark = {0};
        for (Way way = 0; way < WAYS; way++)
            departures_add(&landmark, (Departure){is_each_new * (2 * added + way), way});
        departures_add(&landmark, (Departure){is_each_new * (2 * added + 3), WAY_UP});
        if (!pool_add(&pool, &landmark, MAX_PLACEMENT_WORDS))
            break;
    }
    ck_assert_int_eq(is_each_new ? (int)pool.member_count : added,
                     is_each_new ? MAX_MEMBERS : MAX_LANDMARKS);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_fewest_members_are_those_found_by_trying_every_set, 0, 10);
    tcase_add_loop_test(tests, a_full_pool_says_so, 0, 2);
}
