#include "puzzles/lot/backward/backward.h"

#include "puzzles/lot/backward/search.h"

enum { GUIDE_BYTES = 32 << 20 };

struct Backward {
    const Pairs *pairs;
    Arena arena;
    Finder finder;
    Guide guides[MAX_GUIDES];
    size_t guide_count;
    bool is_searching;
    Search search;
};

Backward *backward_open(const Pairs *pairs)
{
    Arena arena = {.budget = pairs->effort->budget};
    Backward *backward = arena_take(&arena, 1, sizeof *backward);
    const Departures none = {0};
    if (!backward || !finder_open(&backward->finder, pairs, &arena) ||
        !finder_begin(&backward->finder, &none, &none)) {
        effort_halt(pairs->effort, HALT_MEMORY);
        arena_release_all(&arena);
        return NULL;
    }
    backward->pairs = pairs;
    backward->arena = arena;
    backward->guide_count = 0;
    backward->is_searching = false;
    return backward;
}

void backward_close(Backward *backward)
{
    if (!backward)
        return;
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

void backward_run(Backward *backward, uint64_t work, LotAnswer *answer)
{
    const Effort *effort = backward->pairs->effort;
    const uint64_t end = effort->work + work;
    while (effort->work < end && answer_is_open(answer, effort)) {
        if (backward->is_searching)
            search_prove(&backward->search, end - effort->work, answer);
        else
            prepare(backward);
    }
}

void backward_glance(const Pairs *pairs, uint64_t work, LotAnswer *answer)
{
    Search search;
    if (search_open(&search, &(Course){pairs, .allowed = every_departure(pairs)}))
        search_prove(&search, work, answer);
    search_close(&search);
}
