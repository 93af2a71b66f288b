#include "puzzles/lot/backward/backward.h"

#include "puzzles/lot/backward/search.h"

enum { GUIDE_BYTES = 32 << 20 };

typedef struct {
    LotProblem *problem;
    const Pairs *pairs;
    Arena arena;
    Finder finder;
    Guide guides[MAX_GUIDES];
    size_t guide_count;
    bool is_searching;
    Search search;
} Backward;

static void *open_backward(void *shared)
{
    LotProblem *problem = shared;
    const Pairs *pairs = problem->pairs;
    Arena arena = {.budget = pairs->effort->budget};
    Backward *backward = arena_take(&arena, 1, sizeof *backward);
    const Departures none = {0};
    if (!backward || !finder_open(&backward->finder, pairs, &arena) ||
        !finder_begin(&backward->finder, &none, &none)) {
        effort_halt(pairs->effort, HALT_MEMORY);
        arena_release_all(&arena);
        return NULL;
    }
    backward->problem = problem;
    backward->pairs = pairs;
    backward->arena = arena;
    backward->guide_count = 0;
    backward->is_searching = false;
    return backward;
}

static void close_backward(void *state)
{
    Backward *backward = state;
    if (backward->is_searching)
        search_close(&backward->search);
    Arena arena = backward->arena;
    arena_release_all(&arena);
}

static bool has_enough_guides(const Backward *backward)
{
    return reach_has_goal(&backward->finder.by_given) || backward->guide_count == MAX_GUIDES ||
           backward->guide_count * pairs_bytes(backward->pairs) > GUIDE_BYTES;
}

/* Takes one step towards the search. */
static void prepare(Backward *backward)
{
    Finder *finder = &backward->finder;
    if (has_enough_guides(backward)) {
        const Course course = {backward->pairs, every_departure(backward->pairs),
                               .guides = backward->guides, .guide_count = backward->guide_count};
        backward->is_searching = true;
        search_open(&backward->search, &course);
    } else if (finder_is_done(finder)) {
        finder_keep(finder, &backward->guides[backward->guide_count++], &backward->arena);
    } else {
        finder_advance(finder);
    }
}

static bool run_backward(void *state, uint64_t work)
{
    Backward *backward = state;
    const Effort *effort = backward->pairs->effort;
    const uint64_t end = effort->work + work;
    while (effort->work < end && problem_is_open(backward->problem)) {
        if (backward->is_searching)
            search_prove(&backward->search, end - effort->work, backward->problem->answer);
        else
            prepare(backward);
    }
    return true;
}

const Engine backward_engine = {open_backward, run_backward, close_backward};

typedef struct {
    LotProblem *problem;
    Arena arena;
    Search search;
} Blind;

static void *open_blind(void *shared)
{
    LotProblem *problem = shared;
    if (problem->answer->bounds.has_plan)
        return NULL;
    Arena arena = {.budget = problem->effort->budget};
    Blind *blind = arena_take(&arena, 1, sizeof *blind);
    if (!blind) {
        effort_halt(problem->effort, HALT_MEMORY);
        return NULL;
    }
    *blind = (Blind){problem, .arena = arena};
    search_open(&blind->search,
                &(Course){problem->pairs, every_departure(problem->pairs), .is_blind = true});
    return blind;
}

static bool run_blind(void *state, uint64_t work)
{
    enum { MOST_CUBES = 20000 };
    Blind *blind = state;
    if (blind->problem->answer->bounds.has_plan || blind->search.count > MOST_CUBES)
        return false;
    search_prove(&blind->search, work, blind->problem->answer);
    return true;
}

static void close_blind(void *state)
{
    Blind *blind = state;
    search_close(&blind->search);
    Arena arena = blind->arena;
    arena_release_all(&arena);
}

const Engine blind_engine = {open_blind, run_blind, close_blind};

void backward_glance(const Pairs *pairs, uint64_t work, LotAnswer *answer)
{
    Search search;
    if (search_open(&search, &(Course){pairs, .allowed = every_departure(pairs)}))
        search_prove(&search, work, answer);
    search_close(&search);
}
