#include "puzzles/lot/backward/backward.h"

/* For the tables of all the root landmarks. */
enum { TABLE_BYTES = 32 << 20 };

struct Backward {
    LotProblem *problem; /* if it is an engine */
    SearchTask task;
    Arena arena;
    Finder finder;
    RootLandmark root_landmarks[MAX_ROOT_LANDMARKS];
    bool is_searching;
    Search search;
};

Backward *backward_open(const SearchTask *task)
{
    const Pairs *pairs = task->pairs;
    Arena arena = {.budget = pairs->effort->budget};
    Backward *backward = arena_take(&arena, 1, sizeof *backward);
    const Departures none = {0};
    if (!backward || !finder_open(&backward->finder, pairs, &arena) ||
        !finder_begin(&backward->finder, &none, &none)) {
        effort_halt(pairs->effort, HALT_MEMORY);
        arena_release_all(&arena);
        return NULL;
    }
    backward->task = *task;
    backward->task.root_landmarks = backward->root_landmarks;
    backward->arena = arena;
    backward->is_searching = false;
    return backward;
}

void backward_close(void *state)
{
    Backward *backward = state;
    if (backward->is_searching)
        search_close(&backward->search);
    arena_release_all(&backward->arena);
}

static bool has_enough_landmarks(const Backward *backward)
{
    const SearchTask *task = &backward->task;
    return reach_has_goal(&backward->finder.by_given) || task->root_count == MAX_ROOT_LANDMARKS ||
           task->root_count * pairs_bytes(task->pairs) > TABLE_BYTES;
}

/* Takes one step towards the search. */
static void prepare(Backward *backward)
{
    Finder *finder = &backward->finder;
    if (has_enough_landmarks(backward)) {
        backward->is_searching = true;
        search_open(&backward->search, &backward->task);
    } else if (finder_is_done(finder)) {
        finder_keep(finder, &backward->root_landmarks[backward->task.root_count++],
                    &backward->arena);
    } else {
        finder_advance(finder);
    }
}

SearchResult backward_run(Backward *backward, uint64_t work, LotAnswer *answer)
{
    const Effort *effort = backward->task.pairs->effort;
    const uint64_t before = effort->work;
    while (!backward->is_searching && effort->work - before < work && effort->halt == HALT_NONE)
        prepare(backward);
    if (effort->work - before >= work || effort->halt != HALT_NONE)
        return SEARCH_UNFINISHED;
    return search_run(&backward->search, work - (effort->work - before), answer);
}

int backward_bound(const Backward *backward)
{
    return backward->is_searching ? backward->search.open.bound : 0;
}

static void prove(SearchResult result, int bound, LotAnswer *answer)
{
    if (result == SEARCH_EXHAUSTED)
        bounds_prove_unsolvable(&answer->bounds, answer->effort);
    else
        bounds_raise(&answer->bounds, bound, answer->effort);
}

static void *open_engine(void *shared)
{
    LotProblem *problem = shared;
    Backward *backward =
        backward_open(&(SearchTask){problem->pairs, .allowed = every_departure(problem->pairs)});
    if (backward)
        backward->problem = problem;
    return backward;
}

static bool run_engine(void *state, uint64_t work)
{
    Backward *backward = state;
    LotProblem *problem = backward->problem;
    const SearchResult result = backward_run(backward, work, problem->answer);
    problem->backward_bound = backward_bound(backward);
    prove(result, problem->backward_bound, problem->answer);
    return true;
}

const Engine backward_engine = {open_engine, run_engine, backward_close};

void backward_run_briefly(const Pairs *pairs, uint64_t work, LotAnswer *answer)
{
    Search search;
    if (search_open(&search, &(SearchTask){pairs, .allowed = every_departure(pairs)})) {
        const SearchResult result = search_run(&search, work, answer);
        prove(result, search.open.bound, answer);
    }
    search_close(&search);
}
