/* No engine wins on every lot, and none can tell in advance, so they take turns on one answer.
 * Turns are counts of work, never of time, so the same lot always gets the same solution. */
#include "puzzles/lot/solve.h"

#include "puzzles/lot/backward/backward.h"
#include "puzzles/lot/backward/search.h"
#include "puzzles/lot/best/best.h"
#include "puzzles/lot/cubes/reach.h"
#include "puzzles/lot/forward/forward.h"
#include "puzzles/lot/landmarks/landmarks.h"
#include "puzzles/lot/order.h"
#include "puzzles/lot/stuck.h"

#include <sys/param.h>

enum {
    /* The forward engine's first turn settles nearly any 6x6 lot, and is shorter on larger ones.
     * The backward glance is longer on those, in step with the reachable pairs that it may spare.
     */
    HEAD_START = 100000,
    GLANCE = 150,
    SHORTEST_TURN = 10000,
    FORWARD_BYTES = 256 << 20,
    BLIND_CUBES = 20000,
    LONG_WITHOUT_PLAN = 200000, /* in the units of `spent` */
};

typedef struct {
    const Placements *placements;
    Effort *effort;
    LotAnswer *answer;
    unsigned running;        /* a bit for each engine that may still add to the answer */
    uint64_t spent[ENGINES]; /* work, divided by the engine's share at the time */
    Walk *forward;
    Pairs pairs;
    Backward *backward;
    Search blind;
    Landmarks *landmarks;
    Best *best;
} Team;

static bool is_running(const Team *team, Engine engine)
{
    return team->running >> engine & 1;
}

/* The same for every try at a request, whichever share of the memory each is given. */
static size_t whole_limit(const Budget *budget)
{
    return budget->parent ? whole_limit(budget->parent) : budget->limit;
}

/* It retires at a count of states, well before it could starve the others of memory. */
static bool run_forward(Team *team, uint64_t work)
{
    forward_run(team->forward, work, team->answer);
    const Bfs *bfs = &team->forward->bfs;
    const size_t bytes = bfs->count * (bfs->words + 2) * sizeof(uint64_t);
    if (bytes < MIN(FORWARD_BYTES, whole_limit(team->effort->budget) / 10) ||
        !is_running(team, ENGINE_BACKWARD))
        return true;
    walk_close(team->forward);
    return false;
}

static bool run_backward(Team *team, uint64_t work)
{
    if (!team->backward)
        team->backward = backward_open(&team->pairs);
    if (team->backward)
        backward_run(team->backward, work, team->answer);
    return team->backward;
}

/* The backward search with no estimates, which is the quickest to run out of cubes. */
static bool run_blind(Team *team, uint64_t work)
{
    Search *blind = &team->blind;
    if ((team->answer->has_plan || blind->count > BLIND_CUBES) &&
        is_running(team, ENGINE_BACKWARD)) {
        search_close(blind);
        return false;
    }
    const Course course = {&team->pairs, every_departure(&team->pairs), .is_blind = true};
    if (!blind->course.pairs && !search_open(blind, &course))
        return false;
    search_prove(blind, work, team->answer);
    return true;
}

static bool run_landmarks(Team *team, uint64_t work)
{
    if (!team->landmarks)
        team->landmarks = landmarks_open(&team->pairs);
    return team->landmarks && landmarks_run(team->landmarks, work, team->answer);
}

static bool run_best(Team *team, uint64_t work)
{
    if (!team->best)
        team->best = best_open(&team->pairs, team->effort);
    if (!team->best)
        return false;
    best_run(team->best, work, team->answer);
    return true;
}

/* Each returns false once its engine has retired. */
static bool (*const run[ENGINES])(Team *, uint64_t) = {[ENGINE_BEST] = run_best,
                                                       [ENGINE_BACKWARD] = run_backward,
                                                       [ENGINE_LANDMARKS] = run_landmarks,
                                                       [ENGINE_FORWARD] = run_forward,
                                                       [ENGINE_BLIND] = run_blind};

/* A reply at a limit should hold a solution, and not one far above the bound. */
static int share_of_best(const Team *team, bool has_stalled)
{
    const LotAnswer *answer = team->answer;
    if (!answer->has_plan)
        return team->spent[ENGINE_BEST] < LONG_WITHOUT_PLAN ? 12 : 64;
    const int cost = plan_cost(answer->plan, team->placements->lot->metric);
    return has_stalled || cost * 4 > answer->lower_bound * 5 ? 4 : 1;
}

/* Landmarks settle most lots from 9x9 up. Searching backward is the better on smaller ones, and on
 * those that stall the landmarks. The shares come from trials on random lots of each size. */
static int share_of(const Team *team, Engine engine)
{
    const bool has_stalled = team->landmarks && landmarks_have_stalled(team->landmarks);
    const int words = (int)team->placements->words;
    const int if_small = MAX(1, MIN(32, 256 / (words * words * words)));
    switch (engine) {
    case ENGINE_BEST:
        return share_of_best(team, has_stalled);
    case ENGINE_BACKWARD:
        return has_stalled ? 32 : MAX(if_small, team->answer->has_plan ? 1 : 4);
    case ENGINE_LANDMARKS:
        return has_stalled ? 4 : words <= 2 ? 12 : 24;
    case ENGINE_BLIND:
        return if_small * 3 / 2;
    default: /* hopeless unless it has come half of the way */
        return (int)team->forward->bfs.depth * 2 >= team->answer->lower_bound ? 4 : 1;
    }
}

/* Gives a turn to the engine that has had least for its share. Turns grow, to spare the caches. */
static void take_turn(Team *team)
{
    Engine next = __builtin_ctz(team->running);
    FOR_EACH_BIT (engine, team->running)
        if (team->spent[engine] < team->spent[next])
            next = engine;
    const int share = share_of(team, next);
    const uint64_t before = team->effort->work;
    if (!run[next](team, SHORTEST_TURN + team->spent[next] / 16 * share))
        team->running ^= 1U << next;
    team->spent[next] += (team->effort->work - before) / share;
}

/* The reachable pairs also name the cars at fault in a lot that is known to be unsolvable. */
static void prepare(Team *team)
{
    Pairs *pairs = &team->pairs;
    if (!pairs_open(pairs, team->placements, team->effort))
        return;
    if (is_running(team, ENGINE_BACKWARD) && answer_is_open(team->answer, team->effort))
        backward_glance(pairs, GLANCE * pairs->words * pairs->words, team->answer);
    if (team->answer->outcome != OUTCOME_SOLVED && pairs_keep_reachable(pairs))
        stuck_in_jam(pairs, team->answer);
}

static void run_team(const Placements *placements, unsigned engines, Walk *forward, Effort *effort,
                     LotAnswer *answer)
{
    Team team = {placements, effort, answer, engines, .forward = forward};
    team.spent[ENGINE_FORWARD] = HEAD_START / 8;
    prepare(&team);
    while (team.running && answer_is_open(answer, effort))
        take_turn(&team);
    best_close(team.best);
    backward_close(team.backward);
    search_close(&team.blind);
    landmarks_close(team.landmarks);
    pairs_close(&team.pairs);
}

LotAnswer lot_solve_with(const Lot *lot, unsigned engines, Effort *effort, Arena *arena)
{
    LotAnswer answer = {.arena = arena};
    if (lot_is_goal(lot, lot->start.of[lot->target])) {
        answer.outcome = OUTCOME_SOLVED;
        answer.has_plan = true;
        return answer;
    }
    answer.lower_bound = 1;
    Placements placements;
    placements_init(&placements, lot);
    if (stuck_in_line(&placements, &answer))
        return answer;
    const uint64_t head_start = HEAD_START / placements.words / placements.words;
    Walk forward = {.bfs = bfs_open(placements.words, effort)};
    const bool is_alone = engines == 1U << ENGINE_FORWARD;
    if (engines >> ENGINE_FORWARD & 1 && forward_open(&forward, &placements, effort))
        forward_run(&forward, is_alone ? UINT64_MAX : head_start, &answer);
    if (!is_alone && answer.outcome != OUTCOME_SOLVED && effort->halt == HALT_NONE)
        run_team(&placements, engines, &forward, effort, &answer);
    walk_close(&forward);
    order_plan(lot, &answer.plan);
    return answer;
}

LotAnswer lot_solve(const Lot *lot, Effort *effort, Arena *arena)
{
    return lot_solve_with(lot, ALL_ENGINES, effort, arena);
}
