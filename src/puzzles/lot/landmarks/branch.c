#include "puzzles/lot/landmarks/branch.h"

#include "search/compiler.h"

#include <string.h>
#include <sys/param.h>

enum { SIZES = 32, NONE = -1 };

/* The open landmarks in lists by their counts of usable members, the largest all in one. */
typedef struct {
    int16_t first[SIZES], next[MAX_LANDMARKS];
} BySize;

SPECIALISED bool sort_by_size(const Tree *tree, const Branch *branch, BySize *lists)
{
    const Pool *pool = tree->pool;
    size_t count = 0;
    memset(lists->first, NONE, sizeof lists->first);
    FOR_EACH_IN (landmark, &branch->open, pool->landmark_count) {
        const int size = MIN(SIZES - 1, count_shared(&pool->members_of[landmark], &branch->usable,
                                                     pool->member_count));
        lists->next[landmark] = lists->first[size];
        lists->first[size] = landmark;
        count++;
    }
    tree->effort->work += 10 + count * (2 + words_for(pool->member_count)) / 3;
    return count > 0;
}

/* Landmarks with no usable member in common need one each. False if that is too many. If it is
 * just as many as may be taken, then no member outside them is of any use. */
SPECIALISED bool may_suffice(const Tree *tree, Branch *branch, const BySize *lists)
{
    const size_t words = words_for(tree->pool->member_count);
    int spare = tree->size - tree->depth;
    Set taken = {0};
    for (int size = 1; size < SIZES; size++)
        for (int landmark = lists->first[size]; landmark != NONE;
             landmark = lists->next[landmark]) {
            const uint64_t *members = tree->pool->members_of[landmark].words;
            if (bits_intersect(members, taken.words, words))
                continue;
            for (size_t w = 0; w < words; w++)
                taken.words[w] |= members[w] & branch->usable.words[w];
            spare--;
        }
    if (spare == 0)
        branch->usable = taken;
    return spare >= 0 && lists->first[0] == NONE;
}

/* Of the members of the smallest landmarks, the one that hits the most open ones; or NONE. */
SPECIALISED int choose_member(const Tree *tree, const Branch *branch, const BySize *lists)
{
    const Pool *pool = tree->pool;
    int size = 1, chosen = NONE, most = 0;
    while (lists->first[size] == NONE)
        size++;
    Set candidates = {0};
    for (int landmark = lists->first[size]; landmark != NONE; landmark = lists->next[landmark])
        for (size_t w = 0; w < words_for(pool->member_count); w++)
            candidates.words[w] |= pool->members_of[landmark].words[w] & branch->usable.words[w];
    FOR_EACH_IN (member, &candidates, pool->member_count) {
        const int hits = count_shared(&pool->hit_by[member], &branch->open, pool->landmark_count);
        if (hits > most) {
            most = hits;
            chosen = member;
        }
    }
    return chosen;
}

SPECIALISED Set still_open(const Pool *pool, const Set *open, size_t member)
{
    Set rest = *open;
    for (size_t w = 0; w < words_for(pool->landmark_count); w++)
        rest.words[w] &= ~pool->hit_by[member].words[w];
    return rest;
}

/* Drops the member, and each that hits no more than it does: it could stand in for any of them. */
SPECIALISED void drop_with_weaker(const Tree *tree, Branch *branch, size_t member)
{
    const Pool *pool = tree->pool;
    const Set rest = still_open(pool, &branch->open, member);
    size_t tests = 0;
    FOR_EACH_IN (other, &branch->usable, pool->member_count) {
        if (!bits_intersect(pool->hit_by[other].words, rest.words, words_for(pool->landmark_count)))
            bits_remove(branch->usable.words, other);
        tests++;
    }
    tree->effort->work += tests * (1 + words_for(pool->landmark_count)) / 12;
}

PER_PROCESSOR static void plant(Tree *tree)
{
    const Pool *pool = tree->pool;
    Branch *root = tree->branches;
    *root = (Branch){.open = set_of_first(pool->landmark_count),
                     .usable = set_of_first(pool->member_count)};
    for (size_t member = 0; member < pool->member_count; member++)
        if (bits_has(root->usable.words, member)) {
            drop_with_weaker(tree, root, member);
            bits_add(root->usable.words, member);
        }
}

void tree_begin(Tree *tree, const Pool *pool, int size, Effort *effort)
{
    tree->pool = pool;
    tree->effort = effort;
    tree->size = size;
    tree->depth = 0;
    plant(tree);
}

/* Takes one more member, or else gives up the last one. True if all the landmarks are hit. */
PER_PROCESSOR static bool advance(Tree *tree)
{
    Branch *branch = &tree->branches[tree->depth];
    BySize lists;
    if (!sort_by_size(tree, branch, &lists))
        return true;
    branch->member = may_suffice(tree, branch, &lists) ? choose_member(tree, branch, &lists) : NONE;
    if (branch->member != NONE)
        tree->branches[++tree->depth] =
            (Branch){still_open(tree->pool, &branch->open, branch->member), branch->usable, NONE};
    else if (tree->depth-- > 0)
        drop_with_weaker(tree, &branch[-1], branch[-1].member);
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
                bits_add(found->words, tree->branches[depth].member);
            return TREE_FOUND;
        }
    }
    return TREE_IMPOSSIBLE;
}
