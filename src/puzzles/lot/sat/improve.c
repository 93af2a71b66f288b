#include "puzzles/lot/sat/improve.h"

#include "puzzles/lot/sat/rounds.h"
#include "puzzles/lot/sat/totalizer.h"

#include <sys/param.h>

enum {
    FIRST_ROUNDS = 8,
    SHORTEST_COUNTER = 3,
    SPARE_COUNT = 2,
    /* While the rounds are fewer than this part of the best plan's cost, any cheaper plan will do.
     * After that it asks only for as much as raises the bound. */
    PLAN_SEEKING_PERCENT = 60,
    /* Large steps between questions take less work in all. But a long search may well be cut
     * short, so after this much work they are small enough to leave a bound within a tenth. */
    LARGE_STEP_PERCENT = 25,
    SMALL_STEP_PERCENT = 9,
    WORK_UNTIL_SMALL_STEPS = 50000000,
    /* The work of a question grows as about this power of its rounds. */
    WORK_EXPONENT = 7,
};

/* What one car has spent, in unary. It counts only up to `size`, and whatever the car spends past
 * that is free. So no solution is lost, but one that is found may cost more than was asked. */
typedef struct {
    int size;
    Literal so_far[DEAREST_TO_IMPROVE + 1]; /* item i: at least i, by the end of the last round */
    Totalizer *in_all;
} Counter;

typedef struct {
    LotProblem *problem;
    Arena arena;
    Rounds rounds;
    Counter counters[LOT_MAX_CARS];
    Totalizer *total;
    int known_cost; /* of the best plan, when the present question was asked */
    int too_dear;   /* the question is for a plan that costs less */
    uint64_t spent;
    int wanted; /* how many rounds the next question allows */
} Improver;

/* Twice the middle of a car's track, as a row or as a column. */
static int middle_of(const Track *track, bool as_row)
{
    return track->vertical == as_row ? track->lowest + track->highest + track->length - 1
                                     : 2 * track->line;
}

/* Adds up by halves of the lot, so that the solver can learn what a region's cars must spend. */
static Totalizer *add_up(Improver *improver, uint8_t *cars, int count, bool by_rows)
{
    if (count == 1)
        return improver->counters[cars[0]].in_all;
    const Track *tracks = improver->rounds.tracks;
    for (int i = 1; i < count; i++) {
        const uint8_t car = cars[i];
        int slot = i;
        for (; slot > 0 &&
               middle_of(&tracks[cars[slot - 1]], by_rows) > middle_of(&tracks[car], by_rows);
             slot--)
            cars[slot] = cars[slot - 1];
        cars[slot] = car;
    }
    Totalizer *first = add_up(improver, cars, count / 2, !by_rows);
    Totalizer *second = add_up(improver, cars + count / 2, count - count / 2, !by_rows);
    return totalizer_of_sum(first, second, &improver->rounds.arena);
}

/* Lengthens each counter that is too short for what its car spends in the plan. */
static void fit_counters(Improver *improver, Plan plan)
{
    const Lot *lot = improver->problem->lot;
    int spent[LOT_MAX_CARS] = {0};
    for (size_t i = 0; i < plan.count; i++)
        spent[plan.slides[i].car] += slide_cost(plan.slides[i], lot->metric);
    for (int car = 0; car < lot->car_count; car++) {
        int *size = &improver->counters[car].size;
        if (*size == 0)
            *size = MAX(spent[car] + SPARE_COUNT, SHORTEST_COUNTER);
        else if (spent[car] > *size)
            *size += *size / 2;
        *size = MIN(*size, DEAREST_TO_IMPROVE);
    }
}

static bool begin_formula(Improver *improver)
{
    Rounds *rounds = &improver->rounds;
    rounds_close(rounds);
    if (!rounds_open(rounds, improver->problem->pairs))
        return false;
    uint8_t cars[LOT_MAX_CARS] = {0};
    for (int car = 0; car < rounds->lot->car_count; car++) {
        Counter *counter = &improver->counters[car];
        Literal more_than[DEAREST_TO_IMPROVE];
        counter->so_far[0] = ALWAYS;
        for (int i = 0; i < counter->size; i++) {
            counter->so_far[i + 1] = NEVER;
            more_than[i] = cdcl_variable(rounds->cdcl);
        }
        counter->in_all = totalizer_of_number((Literals){more_than, counter->size}, &rounds->arena);
        cars[car] = car;
    }
    improver->total = add_up(improver, cars, rounds->lot->car_count, true);
    return improver->total || effort_halt(rounds->effort, HALT_MEMORY);
}

/* A literal that is true if the car slides at least so far in the last round. */
static Literal slides_at_least(Rounds *rounds, int car, int distance)
{
    const Track *track = &rounds->tracks[car];
    const Literal slides = cdcl_variable(rounds->cdcl);
    for (int i = 0; i < 2; i++)
        for (int low = track->lowest; low + distance <= track->highest; low++)
            CDCL_ADD(rounds->cdcl, slides,
                     place_from(rounds_place(rounds, rounds->count - i, car), low + 1),
                     place_below(rounds_place(rounds, rounds->count - 1 + i, car), low + distance));
    return slides;
}

/* Adds what the car spends in the last round to its counter. */
static void count_round(Rounds *rounds, int car, Counter *counter)
{
    const Track *track = &rounds->tracks[car];
    const int longest = track->highest - track->lowest;
    const int dearest = MIN(longest, rounds->lot->metric == METRIC_MOVES ? 1 : counter->size);
    Literal spends[LOT_MAX_SIDE] = {ALWAYS};
    for (int cost = 1; cost <= dearest; cost++)
        spends[cost] = slides_at_least(rounds, car, cost);
    for (int total = counter->size; total > 0; total--) {
        if (counter->so_far[MAX(0, total - dearest)] == NEVER)
            continue;
        const Literal reached = cdcl_variable(rounds->cdcl);
        for (int cost = 0; cost <= MIN(dearest, total); cost++)
            CDCL_ADD(rounds->cdcl, negated(counter->so_far[total - cost]), negated(spends[cost]),
                     reached);
        counter->so_far[total] = reached;
    }
}

static void add_round(Improver *improver)
{
    Rounds *rounds = &improver->rounds;
    rounds_add(rounds);
    for (int car = 0; car < rounds->lot->car_count && effort_spend(rounds->effort, 1); car++)
        if (rounds_may_slide(rounds, rounds->count, car))
            count_round(rounds, car, &improver->counters[car]);
}

/* The best plan only gets cheaper, so its cost can be ruled out for good. */
static void ask(Improver *improver)
{
    Rounds *rounds = &improver->rounds;
    for (int car = 0; car < rounds->lot->car_count; car++) {
        const Counter *counter = &improver->counters[car];
        for (int i = 0; i < counter->size; i++)
            CDCL_ADD(rounds->cdcl, negated(counter->so_far[i + 1]), counter->in_all->more_than[i]);
    }
    const int cost = improver->known_cost = improver->problem->answer->bounds.cost;
    const bool seeks_bound = improver->wanted * 100 >= cost * PLAN_SEEKING_PERCENT;
    improver->too_dear = seeks_bound ? MIN(cost, improver->wanted + 1) : cost;
    CDCL_ADD(rounds->cdcl, negated(totalizer_at_least(improver->total, cost, rounds->cdcl)));
    rounds_ask(rounds, improver->wanted,
               negated(totalizer_at_least(improver->total, improver->too_dear, rounds->cdcl)));
}

/* A plan that is too dear shows that some counter is too short. */
static void take_plan(Improver *improver)
{
    const LotProblem *problem = improver->problem;
    const Plan plan = rounds_read_plan(&improver->rounds);
    if (plan_cost(plan, problem->lot->metric) >= improver->too_dear) {
        fit_counters(improver, plan);
        begin_formula(improver);
    } else if (!answer_offer_plan(problem->answer, problem->lot, plan)) {
        effort_halt(problem->effort, HALT_MEMORY);
    }
}

/* So many rounds hold every plan that is cheaper than the best. */
static int enough_rounds(const Improver *improver)
{
    return improver->problem->answer->bounds.cost / 2 * 2;
}

/* The steps are counted back from the last question, so as to come out even. False if there is no
 * room for more rounds. */
static bool allow_more_rounds(Improver *improver)
{
    Bounds *bounds = &improver->problem->answer->bounds;
    const int refuted = improver->wanted;
    bounds_raise(bounds, MIN(refuted + 1, improver->too_dear), improver->problem->effort);
    const int step =
        improver->spent < WORK_UNTIL_SMALL_STEPS ? LARGE_STEP_PERCENT : SMALL_STEP_PERCENT;
    for (int rounds = enough_rounds(improver); rounds > refuted;
         rounds -= 2 * MAX(1, rounds * step / 200))
        improver->wanted = MIN(rounds, improver->rounds.most);
    return improver->wanted > refuted;
}

static uint64_t forecast(const Improver *improver)
{
    uint64_t work = improver->spent;
    for (int i = 0; i < WORK_EXPONENT; i++)
        work = work * enough_rounds(improver) / improver->wanted;
    return work;
}

static bool run_improver(void *state, uint64_t work)
{
    Improver *improver = state;
    Rounds *rounds = &improver->rounds;
    LotProblem *problem = improver->problem;
    const uint64_t before = problem->effort->work;
    while (problem->effort->work - before < work && problem_is_open(problem)) {
        if (rounds->count < improver->wanted) {
            add_round(improver);
        } else if (rounds->asked != improver->wanted ||
                   improver->known_cost != problem->answer->bounds.cost) {
            ask(improver);
        } else {
            const Verdict verdict =
                cdcl_solve(rounds->cdcl, work - (problem->effort->work - before));
            if (verdict == SATISFIABLE)
                take_plan(improver);
            else if (verdict == UNSATISFIABLE && !allow_more_rounds(improver))
                return false;
        }
    }
    improver->spent += problem->effort->work - before;
    problem->rounds_forecast = forecast(improver);
    return true;
}

static void close_improver(void *state)
{
    Improver *improver = state;
    rounds_close(&improver->rounds);
    arena_release_all(&improver->arena);
}

static void *open_improver(void *shared)
{
    LotProblem *problem = shared;
    Improver *improver = EFFORT_NEW_STATE(problem->effort, Improver);
    if (!improver)
        return NULL;
    improver->problem = problem;
    improver->wanted = FIRST_ROUNDS;
    fit_counters(improver, problem->answer->plan);
    if (begin_formula(improver))
        return improver;
    close_improver(improver);
    return NULL;
}

const Engine rounds_engine = {open_improver, run_improver, close_improver};
