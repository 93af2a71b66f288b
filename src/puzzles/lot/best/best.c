#include "puzzles/lot/best/best.h"

#include "puzzles/lot/best/descent.h"
#include "puzzles/lot/best/jam.h"
#include "puzzles/lot/best/sampler.h"
#include "puzzles/lot/best/shorten.h"

enum {
    /* The descent solves most lots before the formulas of the others would be built. Its head start
     * is this for each word of placements, and for the sampler times the words again. */
    SAMPLER_DELAY = 3000,
    JAM_DELAY = 40000,
    /* After that they get this many times its work. */
    SAMPLER_PER_DESCENT = 4,
    JAM_PER_DESCENT = 2,
    /* A plan near the cheapest is given more tries in a row before the next is sought. */
    PROMISING_EXCESS = 2,
    PROMISING_FAILURES = 50,
    OTHER_FAILURES = 12,
};

typedef enum { JOB_DESCEND, JOB_SAMPLE, JOB_SHORTEN, JOB_LOOK_FOR_JAM, JOBS } Job;

typedef struct {
    LotProblem *problem;
    const Lot *lot;
    Effort *effort;
    Arena arena;
    Descent descent;
    Sampler sampler;
    Shortener shortener;
    Jam *jam;
    bool is_shortening, may_be_jammed;
    uint64_t spent[JOBS];
} Best;

static void close_best(void *state)
{
    Best *best = state;
    descent_close(&best->descent);
    sampler_close(&best->sampler);
    jam_close(best->jam);
    arena_release_all(&best->arena);
}

static void *open_best(void *shared)
{
    LotProblem *problem = shared;
    Effort *effort = problem->effort;
    Best *best = EFFORT_NEW_STATE(effort, Best);
    if (!best)
        return NULL;
    best->problem = problem;
    best->lot = problem->lot;
    best->effort = effort;
    best->may_be_jammed = true;
    if (descent_open(&best->descent, problem->pairs) &&
        shortener_open(&best->shortener, best->lot, DESCENT_MAX_SLIDES, effort, &best->arena))
        return best;
    close_best(best);
    return NULL;
}

static void offer(Best *best, LotAnswer *answer, Plan plan)
{
    if (!answer_offer_plan(answer, best->lot, plan))
        effort_halt(best->effort, HALT_MEMORY);
}

static void begin_shortening(Best *best, LotAnswer *answer, Plan plan)
{
    offer(best, answer, plan);
    jam_close(best->jam);
    best->jam = NULL;
    best->is_shortening = plan.count <= DESCENT_MAX_SLIDES;
    if (best->is_shortening)
        shortener_begin(&best->shortener, plan);
}

static void descend(Best *best, LotAnswer *answer)
{
    if (!descent_advance(&best->descent))
        return;
    begin_shortening(best, answer, (Plan){best->descent.slides, best->descent.count});
    descent_start_over(&best->descent);
}

static void sample(Best *best, LotAnswer *answer)
{
    if (!best->sampler.rounds.cdcl && !sampler_open(&best->sampler, best->problem->pairs))
        return;
    const Plan plan = sampler_advance(&best->sampler);
    bounds_raise(&answer->bounds, best->sampler.too_few + 1, best->effort);
    if (plan.count > 0)
        begin_shortening(best, answer, plan);
}

static void shorten(Best *best, LotAnswer *answer)
{
    Shortener *shortener = &best->shortener;
    shortener_advance(shortener);
    offer(best, answer, shortener->plan);
    const Metric metric = best->lot->metric;
    const int excess = plan_cost(shortener->plan, metric) - plan_cost(answer->plan, metric);
    best->is_shortening =
        shortener->failures < (excess <= PROMISING_EXCESS ? PROMISING_FAILURES : OTHER_FAILURES);
}

static void look_for_jam(Best *best, LotAnswer *answer)
{
    if (!best->jam)
        best->jam = jam_open(best->problem->pairs);
    const JamResult result = best->jam ? jam_advance(best->jam) : JAM_GIVEN_UP;
    best->may_be_jammed = result != JAM_GIVEN_UP;
    if (result == JAM_PROVEN)
        answer_rule_out_the_rest(answer);
}

static bool is_due(const Best *best, Job job, uint64_t delay, int per_descent)
{
    return best->spent[JOB_DESCEND] > delay + best->spent[job] / per_descent;
}

static Job next_job(const Best *best, const LotAnswer *answer)
{
    const size_t words = best->problem->placements->words;
    if (best->is_shortening)
        return JOB_SHORTEN;
    if (!answer->bounds.has_plan && best->may_be_jammed &&
        is_due(best, JOB_LOOK_FOR_JAM, JAM_DELAY * words, JAM_PER_DESCENT))
        return JOB_LOOK_FOR_JAM;
    if (!sampler_is_exhausted(&best->sampler) &&
        is_due(best, JOB_SAMPLE, SAMPLER_DELAY * words * words, SAMPLER_PER_DESCENT))
        return JOB_SAMPLE;
    return JOB_DESCEND;
}

static bool run_best(void *state, uint64_t work)
{
    static void (*const advance[JOBS])(Best *, LotAnswer *) = {
        [JOB_DESCEND] = descend,
        [JOB_SAMPLE] = sample,
        [JOB_SHORTEN] = shorten,
        [JOB_LOOK_FOR_JAM] = look_for_jam,
    };
    Best *best = state;
    LotAnswer *answer = best->problem->answer;
    Effort *effort = best->effort;
    const uint64_t work_before = effort->work;
    while (answer->bounds.outcome == OUTCOME_LIMIT_REACHED && effort->work - work_before < work &&
           effort_spend(effort, 1)) {
        const Job job = next_job(best, answer);
        const uint64_t before = effort->work;
        advance[job](best, answer);
        best->spent[job] += effort->work - before;
    }
    best->problem->work_without_plan += effort->work - work_before;
    return true;
}

const Engine best_engine = {open_best, run_best, close_best};
