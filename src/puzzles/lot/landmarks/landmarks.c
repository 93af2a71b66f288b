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
    FULL,      /* the pool takes no more */
    REFUTED,   /* a landmark is empty */
} Phase;

typedef struct {
    LotProblem *problem;
    const Pairs *pairs;
    Arena arena;
    Phase phase;
    int bound; /* no fewer departures hit all the landmarks */
    bool is_bound_borrowed;
    Cube goal;
    Pool *pool;
    Tree *tree;
    Swapper swapper;
    Finder finder;
    Search probe;
} Landmarks;

/* This and the functions below return the phase that comes next. */
static Phase add_to_pool(Landmarks *landmarks, const Departures *landmark)
{
    landmarks->pairs->effort->work += 30;
    if (departures_are_none(landmark, landmarks->pairs->words))
        return REFUTED;
    return pool_add(landmarks->pool, landmark, landmarks->pairs->words) ? SWAPPING : FULL;
}

static void *open_landmarks(void *shared)
{
    LotProblem *problem = shared;
    const Pairs *pairs = problem->pairs;
    Arena arena = {.budget = pairs->effort->budget};
    Landmarks *landmarks = arena_take_zeroed(&arena, 1, sizeof *landmarks);
    Pool *pool = arena_take(&arena, 1, sizeof *pool);
    Tree *tree = arena_take(&arena, 1, sizeof *tree);
    if (arena.failed) {
        effort_halt(pairs->effort, HALT_MEMORY);
        arena_release_all(&arena);
        return NULL;
    }
    pool_init(pool);
    landmarks->problem = problem;
    landmarks->pairs = pairs;
    landmarks->arena = arena;
    landmarks->pool = pool;
    landmarks->tree = tree;
    pairs_goal_cube(pairs, &landmarks->goal);
    const LandmarkList *known = problem->landmarks;
    if (known->count > 0) {
        landmarks->bound = problem->answer->bounds.lower_bound;
        landmarks->is_bound_borrowed = true;
    }
    for (size_t i = 0; i < known->count && landmarks->phase == SWAPPING; i++)
        landmarks->phase = add_to_pool(landmarks, &known->items[i]);
    return landmarks;
}

static void close_landmarks(void *state)
{
    Landmarks *landmarks = state;
    search_close(&landmarks->probe);
    Arena arena = landmarks->arena;
    arena_release_all(&arena);
}

static Phase add(Landmarks *landmarks, const Departures *landmark)
{
    LandmarkList *list = landmarks->problem->landmarks;
    if (!landmark_list_add(list, landmark))
        effort_halt(landmarks->pairs->effort, HALT_MEMORY);
    return add_to_pool(landmarks, landmark);
}

/* Adds cuts that the set misses, which cost next to nothing. FINDING if it misses none. */
static Phase add_missed_cuts(Landmarks *landmarks, Departures set)
{
    Phase next = FINDING;
    Departures cut;
    while (next < FULL && cuts_find(landmarks->pairs, &landmarks->goal, &set, &cut)) {
        next = add(landmarks, &cut);
        departures_add_all(&set, &cut, landmarks->pairs->vectors);
    }
    return next;
}

/* A landmark that the stand-ins miss too rules out many more sets than the chosen one. */
static Phase challenge_chosen(Landmarks *landmarks)
{
    const Pool *pool = landmarks->pool;
    Finder *finder = &landmarks->finder;
    const Departures set = pool_likeliest(pool, &landmarks->swapper.chosen, landmarks->pairs);
    const Phase next = add_missed_cuts(landmarks, set);
    if (next != FINDING)
        return next;
    const Set stand_ins = swap_stand_ins(&landmarks->swapper, pool);
    const Departures shunned = pool_departures(pool, &stand_ins, landmarks->pairs->words);
    if (!finder->pairs && !finder_open(finder, landmarks->pairs, &landmarks->arena))
        return FINDING;
    if (!finder_begin(finder, &set, &shunned) || !reach_has_goal(&finder->by_given))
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
    return challenge_chosen(landmarks);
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
    landmarks->problem->landmarks_have_stalled |=
        result != SEARCH_UNFINISHED || landmarks->probe.agenda.bound > landmarks->bound;
    if (result == SEARCH_UNFINISHED)
        return PROBING;
    search_close(&landmarks->probe);
    Departures others = every_departure(landmarks->pairs);
    departures_remove_all(&others, &landmarks->finder.given, landmarks->pairs->vectors);
    landmarks->is_bound_borrowed = true;
    return add_to_pool(landmarks, &others);
}

static bool run_landmarks(void *state, uint64_t work)
{
    Landmarks *landmarks = state;
    LotAnswer *answer = landmarks->problem->answer;
    Effort *effort = landmarks->pairs->effort;
    const Lot *lot = landmarks->pairs->placements->lot;
    const uint64_t end = effort->work + work;
    while (landmarks->phase < FULL && effort->work < end && problem_is_open(landmarks->problem)) {
        if (landmarks->phase == FINDING)
            landmarks->phase = find(landmarks);
        else if (landmarks->phase == PROBING)
            landmarks->phase = probe(landmarks, end - effort->work, answer);
        else
            landmarks->phase = hit(landmarks);
        answer_raise_bound(answer, lot, landmarks->bound);
        landmarks->problem->landmarks_bound = landmarks->bound;
        if (!landmarks->is_bound_borrowed)
            landmarks->problem->landmarks->bound = landmarks->bound;
        effort_spend(effort, 10);
    }
    if (landmarks->phase == REFUTED)
        answer_rule_out_the_rest(answer, lot);
    return landmarks->phase < FULL;
}

const Engine landmark_engine = {open_landmarks, run_landmarks, close_landmarks};
