#include "puzzles/lot/hitting/hitting.h"

#include "puzzles/lot/backward/search.h"
#include "puzzles/lot/hitting/hitting_set.h"
#include "puzzles/lot/landmarks/cuts.h"
#include "puzzles/lot/landmarks/finder.h"

enum { SWAPS_PER_TURN = 30, TREE_WORK_PER_TURN = 10000 };

typedef enum {
    SWAPPING,          /* towards a set that hits every landmark */
    BRANCHING,         /* the same, by the tree as well */
    FINDING,           /* a landmark that the set misses */
    RESTRICTED_SEARCH, /* for a solution made of the set */
    FULL,              /* there is no room for more landmarks */
    REFUTED,           /* a landmark is empty */
} Phase;

typedef struct {
    LotProblem *problem;
    const Pairs *pairs;
    Arena arena;
    Phase phase;
    int bound;         /* the size of the hitting sets that it looks for; no solution is cheaper */
    bool has_unlisted; /* it has a landmark that holds only for solutions cheaper than the plan */
    Cube goal;
    HittingProblem *hitting;
    Tree *tree;
    LocalSearch local;
    Finder finder;
    Search restricted;
} Landmarks;

/* This and the functions below return the phase that comes next. */
static Phase add_to_hit(Landmarks *landmarks, const Departures *landmark)
{
    landmarks->pairs->effort->work += 30;
    if (departures_are_none(landmark, landmarks->pairs->words))
        return REFUTED;
    return hitting_add(landmarks->hitting, landmark, landmarks->pairs->words) ? SWAPPING : FULL;
}

static void *open_landmarks(void *shared)
{
    LotProblem *problem = shared;
    const Pairs *pairs = problem->pairs;
    Arena arena = {.budget = pairs->effort->budget};
    Landmarks *landmarks = arena_take_zeroed(&arena, 1, sizeof *landmarks);
    HittingProblem *hitting = arena_take(&arena, 1, sizeof *hitting);
    Tree *tree = arena_take(&arena, 1, sizeof *tree);
    if (arena.failed) {
        effort_halt(pairs->effort, HALT_MEMORY);
        arena_release_all(&arena);
        return NULL;
    }
    hitting_init(hitting);
    landmarks->problem = problem;
    landmarks->pairs = pairs;
    landmarks->arena = arena;
    landmarks->hitting = hitting;
    landmarks->tree = tree;
    pairs_goal_cube(pairs, &landmarks->goal);
    const LandmarkList *known = problem->landmarks;
    /* With landmarks to begin with, there is no need to work up to a bound that is known. */
    landmarks->bound = known->count > 0 ? problem->answer->bounds.lower_bound : 0;
    for (size_t i = 0; i < known->count && landmarks->phase == SWAPPING; i++)
        landmarks->phase = add_to_hit(landmarks, &known->items[i]);
    return landmarks;
}

static void close_landmarks(void *state)
{
    Landmarks *landmarks = state;
    search_close(&landmarks->restricted);
    arena_release_all(&landmarks->arena);
}

static Phase add(Landmarks *landmarks, const Departures *landmark)
{
    LandmarkList *list = landmarks->problem->landmarks;
    if (!landmark_list_add(list, landmark))
        effort_halt(landmarks->pairs->effort, HALT_MEMORY);
    return add_to_hit(landmarks, landmark);
}

/* Adds cuts that the set misses, which are far quicker to find than other landmarks. FINDING if it
 * misses none. */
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

/* Looks for a landmark that the chosen set misses, or else for a solution made of the set. A
 * landmark that its substitutes miss too rules out many sets at once. */
static Phase test_chosen(Landmarks *landmarks)
{
    const HittingProblem *hitting = landmarks->hitting;
    Finder *finder = &landmarks->finder;
    const Departures set = hitting_likeliest(hitting, &landmarks->local.chosen, landmarks->pairs);
    const Phase next = add_missed_cuts(landmarks, set);
    if (next != FINDING)
        return next;
    const Set substitutes = local_search_substitutes(&landmarks->local, hitting);
    const Departures avoided = hitting_departures(hitting, &substitutes, landmarks->pairs->words);
    if (!finder->pairs && !finder_open(finder, landmarks->pairs, &landmarks->arena))
        return FINDING;
    if (!finder_begin(finder, &set, &avoided) || !reach_has_goal(&finder->by_given))
        return FINDING;
    search_open(&landmarks->restricted, &(SearchTask){.pairs = &finder->by_given, .allowed = set});
    return RESTRICTED_SEARCH;
}

/* The local search finds most sets at once. Where it does not, it takes turns with the tree. */
static Phase hit(Landmarks *landmarks)
{
    Effort *effort = landmarks->pairs->effort;
    LocalSearch *local = &landmarks->local;
    if (!local_search_run(local, landmarks->hitting, landmarks->bound, SWAPS_PER_TURN, effort)) {
        if (landmarks->phase == SWAPPING)
            tree_begin(landmarks->tree, landmarks->hitting, landmarks->bound, effort);
        const TreeResult result = tree_run(landmarks->tree, TREE_WORK_PER_TURN, &local->chosen);
        landmarks->bound += result == TREE_IMPOSSIBLE;
        if (result == TREE_IMPOSSIBLE && !landmarks->has_unlisted)
            landmarks->problem->landmarks->bound = landmarks->bound;
        if (result != TREE_FOUND)
            return result == TREE_UNDECIDED ? BRANCHING : SWAPPING;
    }
    return test_chosen(landmarks);
}

static Phase find(Landmarks *landmarks)
{
    Finder *finder = &landmarks->finder;
    if (!finder_advance(finder) || !finder_is_done(finder))
        return FINDING;
    return add(landmarks, &finder->landmark);
}

/* If the set makes nothing cheaper than the answer's plan, then every cheaper solution makes some
 * other departure. That is a landmark of those solutions alone, so it stays out of the problem's
 * list. It is a weak one, and an engine that needs it has stalled. */
static Phase search_chosen(Landmarks *landmarks, uint64_t work, LotAnswer *answer)
{
    const SearchResult result = search_run(&landmarks->restricted, work, answer);
    landmarks->problem->landmarks_have_stalled |=
        problem_is_open(landmarks->problem) &&
        (result != SEARCH_UNFINISHED || landmarks->restricted.open.bound > landmarks->bound);
    if (result == SEARCH_UNFINISHED)
        return RESTRICTED_SEARCH;
    search_close(&landmarks->restricted);
    Departures others = every_departure(landmarks->pairs);
    departures_remove_all(&others, &landmarks->finder.given, landmarks->pairs->vectors);
    landmarks->has_unlisted = true;
    return add_to_hit(landmarks, &others);
}

static bool run_landmarks(void *state, uint64_t work)
{
    Landmarks *landmarks = state;
    LotAnswer *answer = landmarks->problem->answer;
    Effort *effort = landmarks->pairs->effort;
    const uint64_t end = effort->work + work;
    while (landmarks->phase < FULL && effort->work < end && problem_is_open(landmarks->problem)) {
        if (landmarks->phase == FINDING)
            landmarks->phase = find(landmarks);
        else if (landmarks->phase == RESTRICTED_SEARCH)
            landmarks->phase = search_chosen(landmarks, end - effort->work, answer);
        else
            landmarks->phase = hit(landmarks);
        bounds_raise(&answer->bounds, landmarks->bound, effort);
        landmarks->problem->landmarks_bound = landmarks->bound;
        effort_spend(effort, 10);
    }
    landmarks->problem->landmarks_have_stalled |= landmarks->phase == FULL;
    if (landmarks->phase == REFUTED)
        answer_rule_out_the_rest(answer);
    return landmarks->phase < FULL;
}

const Engine landmark_engine = {open_landmarks, run_landmarks, close_landmarks};
