#include "puzzles/lot/landmarks/landmarks.h"

#include "puzzles/lot/landmarks/finder.h"
#include "puzzles/lot/landmarks/hitting.h"

enum { GUIDE_BYTES = 32 << 20, FIRST_PATIENCE = 1 << 16 };

typedef enum { FINDING, HITTING, PROBING, FINISHED } Phase;

struct Landmarks {
    const Pairs *pairs;
    Arena arena;
    Phase phase;
    int bound;         /* no fewer departures hit all the landmarks */
    bool is_guiding;   /* the first round of landmarks is over */
    uint64_t patience; /* the work that the next search for a hitting set may take */
    Finder finder;
    Backward probe;
    Hitting *hitting;
    size_t guide_count;
    Guide *guides;
};

Landmarks *landmarks_open(const Pairs *pairs)
{
    Arena arena = {.budget = pairs->effort->budget};
    Landmarks *landmarks = arena_take_zeroed(&arena, 1, sizeof *landmarks);
    Hitting *hitting = arena_take_zeroed(&arena, 1, sizeof *hitting);
    Guide *guides = arena_take(&arena, MAX_GUIDES, sizeof *guides);
    if (arena.failed || !finder_open(&landmarks->finder, pairs, &arena) ||
        !finder_begin(&landmarks->finder, &(Departures){0})) {
        effort_halt(pairs->effort, HALT_MEMORY);
        arena_release_all(&arena);
        return NULL;
    }
    hitting->effort = pairs->effort;
    landmarks->pairs = pairs;
    landmarks->arena = arena;
    landmarks->patience = FIRST_PATIENCE;
    landmarks->hitting = hitting;
    landmarks->guides = guides;
    return landmarks;
}

void landmarks_close(Landmarks *landmarks)
{
    if (!landmarks)
        return;
    backward_close(&landmarks->probe);
    Arena arena = landmarks->arena;
    arena_release_all(&arena);
}

size_t landmarks_guides(const Landmarks *landmarks, const Guide **guides)
{
    *guides = landmarks->guides;
    return landmarks->is_guiding ? landmarks->guide_count : 0;
}

static void keep_as_guide(Landmarks *landmarks)
{
    const Finder *finder = &landmarks->finder;
    const size_t count = landmarks->guide_count;
    if (count == MAX_GUIDES || count * pairs_bytes(landmarks->pairs) > GUIDE_BYTES)
        return;
    Guide *guide = &landmarks->guides[count];
    if (!pairs_take_blank(landmarks->pairs, &guide->without, &landmarks->arena))
        return;
    pairs_copy(&guide->without, &finder->by_allowed);
    guide->departures = finder->landmark;
    landmarks->guide_count++;
}

static Phase find(Landmarks *landmarks, LotAnswer *answer)
{
    Finder *finder = &landmarks->finder;
    if (!finder_advance(finder) || !finder_is_done(finder))
        return FINDING;
    if (departures_are_none(&finder->landmark, landmarks->pairs->words)) {
        answer->outcome = OUTCOME_UNSOLVABLE;
        answer->stuck.kind = STUCK_EXHAUSTED;
        return FINISHED;
    }
    if (!landmarks->is_guiding) {
        keep_as_guide(landmarks);
        landmarks->bound++;
    }
    if (!hitting_add(landmarks->hitting, &finder->landmark, landmarks->pairs->words) ||
        !finder_begin_next(finder))
        return FINISHED;
    if (!reach_has_goal(&finder->by_given))
        return FINDING;
    landmarks->is_guiding = true;
    return HITTING;
}

static Phase hit(Landmarks *landmarks)
{
    Finder *finder = &landmarks->finder;
    Departures set;
    const HittingResult result =
        hitting_find(landmarks->hitting, landmarks->bound, landmarks->patience, &set);
    landmarks->bound += result == HITTING_IMPOSSIBLE;
    landmarks->patience *= result == HITTING_UNDECIDED ? 2 : 1;
    if (result != HITTING_FOUND || !finder_begin(finder, &set))
        return HITTING;
    if (!reach_has_goal(&finder->by_given))
        return FINDING;
    backward_open(&landmarks->probe, &(Course){.pairs = &finder->by_given, .allowed = set});
    return PROBING;
}

static Phase probe(Landmarks *landmarks, uint64_t work, LotAnswer *answer)
{
    const BackwardResult result = backward_search(&landmarks->probe, work, answer);
    if (result == BACKWARD_UNFINISHED)
        return PROBING;
    backward_close(&landmarks->probe);
    if (result == BACKWARD_MATCHED)
        return FINISHED;
    Departures others = every_departure(landmarks->pairs);
    for (Way way = 0; way < WAYS; way++)
        for (size_t v = 0; v < landmarks->pairs->vectors; v++)
            others.by_way[way].vectors[v] &= ~landmarks->finder.given.by_way[way].vectors[v];
    return hitting_add(landmarks->hitting, &others, landmarks->pairs->words) ? HITTING : FINISHED;
}

bool landmarks_run(Landmarks *landmarks, uint64_t work, LotAnswer *answer)
{
    Effort *effort = landmarks->pairs->effort;
    const uint64_t before = effort->work;
    while (landmarks->phase != FINISHED && answer->outcome == OUTCOME_LIMIT_REACHED &&
           effort->work - before < work && effort_spend(effort, 10)) {
        landmarks->phase = landmarks->phase == FINDING   ? find(landmarks, answer)
                           : landmarks->phase == HITTING ? hit(landmarks)
                                                         : probe(landmarks, work, answer);
        answer_raise_bound(answer, landmarks->pairs->placements->lot, landmarks->bound);
    }
    return landmarks->phase != FINISHED;
}
