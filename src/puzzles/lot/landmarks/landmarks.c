#include "puzzles/lot/landmarks/landmarks.h"

#include "puzzles/lot/backward/cuts.h"
#include "puzzles/lot/backward/finder.h"
#include "puzzles/lot/backward/search.h"
#include "puzzles/lot/landmarks/branch.h"
#include "puzzles/lot/landmarks/swap.h"

enum { SWAPS_PER_TURN = 30, TREE_TURN = 10000 };

typedef enum {
    SWAPPING,  /* towards a set that hits every landmark */
    BRANCHING, /* the same, by the tree as well */
    FINDING,   /* a landmark that the set misses */
    PROBING,   /* for a solution made of the set */
    FULL,
    REFUTED,
} Phase;

struct Landmarks {
    const Pairs *pairs;
    Arena arena;
    Phase phase;
    int bound; /* no fewer departures hit all the landmarks */
    bool has_stalled;
    Pool *pool;
    Tree *tree;
    Swapper swapper;
    Finder finder;
    Search probe;
};

Landmarks *landmarks_open(const Pairs *pairs)
{
    Arena arena = {.budget = pairs->effort->budget};
    Landmarks *landmarks = arena_take_zeroed(&arena, 1, sizeof *landmarks);
    Pool *pool = arena_take(&arena, 1, sizeof *pool);
    Tree *tree = arena_take(&arena, 1, sizeof *tree);
    if (arena.failed || !finder_open(&landmarks->finder, pairs, &arena)) {
        effort_halt(pairs->effort, HALT_MEMORY);
        arena_release_all(&arena);
        return NULL;
    }
    pool->landmark_count = pool->member_count = 0;
    landmarks->pairs = pairs;
    landmarks->arena = arena;
    landmarks->pool = pool;
    landmarks->tree = tree;
    return landmarks;
}

void landmarks_close(Landmarks *landmarks)
{
    if (!landmarks)
        return;
    search_close(&landmarks->probe);
    Arena arena = landmarks->arena;
    arena_release_all(&arena);
}

bool landmarks_have_stalled(const Landmarks *landmarks)
{
    return landmarks->has_stalled;
}

/* Returns what comes next. Nothing hits an empty landmark. */
static Phase add(Landmarks *landmarks, const Departures *landmark)
{
    if (departures_are_none(landmark, landmarks->pairs->words))
        return REFUTED;
    return pool_add(landmarks->pool, landmark, landmarks->pairs->words) ? SWAPPING : FULL;
}

/* Looks for what the set misses: first cuts, which cost next to nothing. */
static Phase challenge(Landmarks *landmarks, Departures set)
{
    Finder *finder = &landmarks->finder;
    Departures cut;
    bool missed_a_cut = false;
    for (; cuts_find(landmarks->pairs, &finder->goal, &set, &cut); missed_a_cut = true) {
        const Phase next = add(landmarks, &cut);
        if (next != SWAPPING)
            return next;
        departures_add_all(&set, &cut, landmarks->pairs->vectors);
    }
    if (missed_a_cut || !finder_begin(finder, &set))
        return SWAPPING;
    if (!reach_has_goal(&finder->by_given))
        return FINDING;
    search_open(&landmarks->probe, &(Course){.pairs = &finder->by_given, .allowed = set});
    return PROBING;
}

/* Swapping finds most sets at once. Where it does not, it takes turns with the tree. */
static Phase hit(Landmarks *landmarks)
{
    Effort *effort = landmarks->pairs->effort;
    Swapper *swapper = &landmarks->swapper;
    if (!swap_until_all_hit(swapper, landmarks->pool, landmarks->bound, SWAPS_PER_TURN, effort)) {
        if (landmarks->phase == SWAPPING)
            tree_begin(landmarks->tree, landmarks->pool, landmarks->bound, effort);
        const TreeResult result = tree_run(landmarks->tree, TREE_TURN, &swapper->chosen);
        landmarks->bound += result == TREE_IMPOSSIBLE;
        if (result != TREE_FOUND)
            return result == TREE_UNDECIDED ? BRANCHING : SWAPPING;
    }
    return challenge(landmarks, pool_departures(landmarks->pool, &swapper->chosen));
}

static Phase find(Landmarks *landmarks)
{
    Finder *finder = &landmarks->finder;
    if (!finder_advance(finder) || !finder_is_done(finder))
        return FINDING;
    return add(landmarks, &finder->landmark);
}

/* If the set makes nothing cheaper than the answer's plan, then all other departures together are
 * a landmark of the solutions that are. The bound counts only up to that plan's cost. */
static Phase probe(Landmarks *landmarks, uint64_t work, LotAnswer *answer)
{
    const SearchResult result = search_run(&landmarks->probe, work, answer);
    landmarks->has_stalled |=
        result != SEARCH_UNFINISHED || landmarks->probe.agenda.bound > landmarks->bound;
    if (result == SEARCH_UNFINISHED)
        return PROBING;
    search_close(&landmarks->probe);
    Departures others = every_departure(landmarks->pairs);
    departures_remove_all(&others, &landmarks->finder.given, landmarks->pairs->vectors);
    return add(landmarks, &others);
}

bool landmarks_run(Landmarks *landmarks, uint64_t work, LotAnswer *answer)
{
    Effort *effort = landmarks->pairs->effort;
    const Lot *lot = landmarks->pairs->placements->lot;
    const uint64_t end = effort->work + work;
    while (landmarks->phase < FULL && effort->work < end && answer_is_open(answer, effort)) {
        if (landmarks->phase == FINDING)
            landmarks->phase = find(landmarks);
        else if (landmarks->phase == PROBING)
            landmarks->phase = probe(landmarks, end - effort->work, answer);
        else
            landmarks->phase = hit(landmarks);
        answer_raise_bound(answer, lot, landmarks->bound);
        effort_spend(effort, 10);
    }
    if (landmarks->phase == REFUTED)
        answer_rule_out_the_rest(answer, lot);
    return landmarks->phase < FULL;
}
