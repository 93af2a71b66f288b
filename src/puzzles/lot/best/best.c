#include "puzzles/lot/best/best.h"

#include "puzzles/lot/best/descent.h"
#include "puzzles/lot/best/jam.h"
#include "puzzles/lot/best/shorten.h"

enum {
    /* Most lots are solved by then, and the jam search needs to know which cars hinder. */
    DESCENT_HEAD_START = 1000000,
    /* A plan near the cheapest is given more tries in a row before the next descent. */
    PROMISING_EXCESS = 1,
    PROMISING_FAILURES = 80,
    OTHER_FAILURES = 20,
    BRANCH_PERCENT = 50,
};

struct Best {
    const Lot *lot;
    Effort *effort;
    Arena arena;
    Descent descent;
    Shortener shortener;
    Jam jam;
    bool is_shortening;
    uint64_t descent_work, jam_work;
};

Best *best_open(const Pairs *pairs, Effort *effort)
{
    Arena arena = {.budget = effort->budget};
    Best *best = arena_take_zeroed(&arena, 1, sizeof *best);
    if (!best) {
        effort_halt(effort, HALT_MEMORY);
        return NULL;
    }
    best->lot = pairs->placements->lot;
    best->effort = effort;
    best->arena = arena;
    best->jam = jam_open(pairs, best->descent.learner.uses, effort);
    if (descent_open(&best->descent, pairs, effort) &&
        shortener_open(&best->shortener, best->lot, DESCENT_MAX_SLIDES, effort, &best->arena))
        return best;
    best_close(best);
    return NULL;
}

void best_close(Best *best)
{
    if (!best)
        return;
    descent_close(&best->descent);
    jam_close(&best->jam);
    Arena arena = best->arena;
    arena_release_all(&arena);
}

static void offer(Best *best, LotAnswer *answer)
{
    if (!answer_offer_plan(answer, best->lot, best->shortener.plan))
        effort_halt(best->effort, HALT_MEMORY);
}

static void descend(Best *best, LotAnswer *answer)
{
    if (!descent_advance(&best->descent))
        return;
    shortener_begin(&best->shortener, (Plan){best->descent.slides, best->descent.count});
    best->is_shortening = true;
    jam_close(&best->jam);
    offer(best, answer);
}

static void shorten(Best *best, LotAnswer *answer)
{
    Shortener *shortener = &best->shortener;
    shortener_advance(shortener);
    offer(best, answer);
    const Metric metric = best->lot->metric;
    const bool is_promising =
        plan_cost(shortener->plan, metric) <= plan_cost(answer->plan, metric) + PROMISING_EXCESS;
    if (shortener->failures < (is_promising ? PROMISING_FAILURES : OTHER_FAILURES))
        return;
    /* The next descent starts afresh, or branches off the cheapest plan. */
    Plan opening = {answer->plan.slides, 0};
    if (random_below(&shortener->random, 100) < BRANCH_PERCENT &&
        answer->plan.count < DESCENT_MAX_SLIDES)
        opening.count = random_below(&shortener->random, (int)answer->plan.count);
    descent_restart(&best->descent, opening);
    best->is_shortening = false;
}

static void look_for_jam(Best *best, LotAnswer *answer)
{
    if (jam_advance(&best->jam)) {
        answer->outcome = OUTCOME_UNSOLVABLE;
        answer->stuck.kind = STUCK_EXHAUSTED;
    }
}

void best_run(Best *best, uint64_t work, LotAnswer *answer)
{
    Effort *effort = best->effort;
    const uint64_t work_before = effort->work;
    while (answer->outcome == OUTCOME_LIMIT_REACHED && effort_spend(effort, 1) &&
           effort->work - work_before < work) {
        const uint64_t before = effort->work;
        if (best->is_shortening) {
            shorten(best, answer);
        } else if (answer->has_plan || best->descent_work < DESCENT_HEAD_START + best->jam_work) {
            descend(best, answer);
            best->descent_work += effort->work - before;
        } else {
            look_for_jam(best, answer);
            best->jam_work += effort->work - before;
        }
    }
}
