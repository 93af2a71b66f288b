#include "puzzles/lot/backward/backward.h"

#include "puzzles/lot/backward/finder.h"
#include "puzzles/lot/backward/search.h"

enum { UNGUIDED_WORK = 100000, BLIND_WORK = 2000000, GUIDE_BYTES = 32 << 20 };

/* The search starts over in each stage but the third, so that a small job never waits for what
 * only a large one needs. */
typedef enum {
    UNGUIDED, /* settles shallow lots before the guides could even be found */
    BLIND,    /* exhausts an unsolvable lot fastest; skipped once any solution is known */
    FINDING_GUIDES,
    GUIDED,
} Stage;

struct Backward {
    const Pairs *pairs;
    Arena arena;
    Stage stage;
    uint64_t work; /* given to this stage */
    Finder finder;
    Guide guides[MAX_GUIDES];
    size_t guide_count;
    Search search;
};

static bool begin_stage(Backward *backward, Stage stage)
{
    backward->stage = stage;
    backward->work = 0;
    search_close(&backward->search);
    if (stage == FINDING_GUIDES)
        return finder_open(&backward->finder, backward->pairs, &backward->arena) &&
               finder_begin(&backward->finder, &(Departures){0}, &(Departures){0});
    const Course course = {backward->pairs, every_departure(backward->pairs), backward->guides,
                           backward->guide_count, .is_blind = stage == BLIND};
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

static bool is_stage_over(const Backward *backward, const LotAnswer *answer)
{
    switch (backward->stage) {
    case UNGUIDED:
        return backward->work >= UNGUIDED_WORK;
    case BLIND:
        return backward->work >= BLIND_WORK || answer->has_plan;
    case FINDING_GUIDES:
        return reach_has_goal(&backward->finder.by_given) || backward->guide_count == MAX_GUIDES ||
               backward->guide_count * pairs_bytes(backward->pairs) > GUIDE_BYTES;
    default:
        return false;
    }
}

static void search(Backward *backward, uint64_t work, LotAnswer *answer)
{
    backward->work += work;
    if (search_run(&backward->search, work, answer) == SEARCH_EXHAUSTED)
        answer_rule_out_the_rest(answer, backward->pairs->placements->lot);
    else
        answer_raise_bound(answer, backward->pairs->placements->lot, backward->search.agenda.bound);
}

void backward_run(Backward *backward, uint64_t work, LotAnswer *answer)
{
    const Effort *effort = backward->pairs->effort;
    const uint64_t end = effort->work + work;
    while (effort->work < end && answer_is_open(answer, effort)) {
        if (is_stage_over(backward, answer))
            begin_stage(backward, backward->stage + 1);
        else if (backward->stage != FINDING_GUIDES)
            search(backward, end - effort->work, answer);
        else if (finder_is_done(&backward->finder))
            finder_keep(&backward->finder, &backward->guides[backward->guide_count++],
                        &backward->arena);
        else
            finder_advance(&backward->finder);
    }
}
