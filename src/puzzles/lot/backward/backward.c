#include "puzzles/lot/backward/backward.h"

#include "puzzles/lot/backward/finder.h"
#include "puzzles/lot/backward/search.h"

enum { UNGUIDED_WORK = 200000, GUIDE_BYTES = 32 << 20 };

/* A shallow lot is settled before the guides could even be found, so a first search goes without.
 */
typedef enum { UNGUIDED, FINDING_GUIDES, GUIDED } Stage;

struct Backward {
    const Pairs *pairs;
    Arena arena;
    Stage stage;
    uint64_t searched; /* units of work */
    Finder finder;
    Guide guides[MAX_GUIDES];
    size_t guide_count;
    Search search;
};

static bool begin_stage(Backward *backward, Stage stage)
{
    backward->stage = stage;
    search_close(&backward->search);
    if (stage == FINDING_GUIDES)
        return finder_open(&backward->finder, backward->pairs, &backward->arena) &&
               finder_begin(&backward->finder, &(Departures){0}, &(Departures){0});
    const Course course = {backward->pairs, every_departure(backward->pairs), backward->guides,
                           backward->guide_count, .is_blind = false};
    return search_open(&backward->search, &course);
}

Backward *backward_open(const Pairs *pairs)
{
    Arena arena = {.budget = pairs->effort->budget};
    Backward *backward = arena_take(&arena, 1, sizeof *backward);
    if (!backward) {
        effort_halt(pairs->effort, HALT_MEMORY);
        return NULL;
    }
    backward->pairs = pairs;
    backward->arena = arena;
    backward->searched = 0;
    backward->guide_count = 0;
    backward->search = (Search){0};
    if (begin_stage(backward, UNGUIDED))
        return backward;
    backward_close(backward);
    return NULL;
}

void backward_close(Backward *backward)
{
    if (!backward)
        return;
    search_close(&backward->search);
    Arena arena = backward->arena;
    arena_release_all(&arena);
}

static bool has_enough_guides(const Backward *backward)
{
    return reach_has_goal(&backward->finder.by_given) || backward->guide_count == MAX_GUIDES ||
           backward->guide_count * pairs_bytes(backward->pairs) > GUIDE_BYTES;
}

static void find_guides(Backward *backward)
{
    Finder *finder = &backward->finder;
    if (has_enough_guides(backward))
        begin_stage(backward, GUIDED);
    else if (finder_is_done(finder))
        finder_keep(finder, &backward->guides[backward->guide_count++], &backward->arena);
    else
        finder_advance(finder);
}

void backward_run(Backward *backward, uint64_t work, LotAnswer *answer)
{
    const Effort *effort = backward->pairs->effort;
    const uint64_t end = effort->work + work;
    while (effort->work < end && answer_is_open(answer, effort)) {
        if (backward->stage == FINDING_GUIDES) {
            find_guides(backward);
        } else if (backward->stage == UNGUIDED && backward->searched >= UNGUIDED_WORK) {
            begin_stage(backward, FINDING_GUIDES);
        } else {
            backward->searched += end - effort->work;
            search_prove(&backward->search, end - effort->work, answer);
        }
    }
}
