#include "puzzles/lot/neighbours.h"

#include "puzzles/lot/backward/backward.h"
#include "puzzles/lot/forward/forward.h"
#include "puzzles/lot/forward/short_solutions.h"
#include "puzzles/lot/forward/stops.h"
#include "puzzles/lot/landmarks/cuts.h"
#include "puzzles/lot/solver.h"

#include <limits.h>
#include <sys/param.h>

enum { MOST_SHARED_LANDMARKS = 800, MOST_FORWARD_WORDS = 1 << 23 };

/* Tuned numbers. None bears on whether an answer is right. */
enum {
    /* Shares of the three engines. One that proved the start's optimum is suited to the lot. */
    SHARE_ONE_AT_A_TIME = 16,
    SHARE_SUITED = 64,
    SHARE_UNSUITED = 1,
    /* The forward search's head start, in multiples of the work that the start took. */
    FORWARD_HEAD_START = 8,
    /* What the engines with small shares wait for, beyond the work that the start took. */
    FIRST_TURN_DELAY = 100000,
    /* In place of the strategy's settings, on one neighbour. */
    BACKWARD_HEAD_START = 20,
    SHARE_SUBLOT_SUITED = 256,
    SUBLOT_SUITED_PERCENT = 60,
};

typedef struct {
    Slide slide; /* from the start */
    LotAnswer answer;
} Neighbour;

typedef struct {
    const Lot *lot;
    Effort *effort;
    Arena arena;
    Solver start; /* lends its pairs */
    uint64_t start_work;
    int optimum;
    Neighbour *all;
    size_t count, first_open;
    Bounds progress; /* solved once every neighbour is */

    /* The start's list of landmarks takes in the neighbours'. These lead to the state of each. */
    Slide origins[MOST_SHARED_LANDMARKS];

    /* The search from one neighbour. */
    Neighbour *current;
    Lot moved;
    Strategy strategy;
    Solver solver;
    size_t borrowed_count;

    Backward *backward;
    ShortSolutions forward;
} Neighbours;

static const Slide no_slide;

static bool is_open(const Neighbour *neighbour)
{
    return neighbour->answer.bounds.outcome == OUTCOME_LIMIT_REACHED;
}

static Slide reversed(Slide slide)
{
    return (Slide){slide.car, slide.to, slide.from};
}

static void raise_bound(Neighbours *neighbours, Neighbour *neighbour, int bound)
{
    bounds_raise(&neighbour->answer.bounds, bound, neighbours->effort);
}

/* Sends the cars where a slide and then a plan send them, but from this neighbour, and keeps the
 * result if it is a cheaper solution. */
static void try_plan(Neighbours *neighbours, Neighbour *neighbour, Slide first, Plan plan,
                     Slide *room)
{
    Lot lot = *neighbours->lot;
    lot.start.of[neighbour->slide.car] = neighbour->slide.to;
    Positions positions = lot.start;
    Plan adapted = {room, 0};
    for (size_t i = first.from == first.to; i <= plan.count; i++) {
        Slide slide = i == 0 ? first : plan.slides[i - 1];
        slide.from = positions.of[slide.car];
        positions.of[slide.car] = slide.to;
        if (slide.from != slide.to)
            adapted.slides[adapted.count++] = slide;
    }
    neighbours->effort->work += 3 + plan.count / 4;
    if (!bounds_would_improve(&neighbour->answer.bounds, plan_cost(adapted, lot.metric)))
        return;
    neighbours->effort->work += lot.car_count / 2 + plan.count;
    if (lot_replay(&lot, adapted.slides, adapted.count).is_solved &&
        !answer_offer_plan(&neighbour->answer, &lot, adapted))
        effort_halt(neighbours->effort, HALT_MEMORY);
}

/* Tries a plan on every open neighbour: as it is, and by way of the state that it was found for,
 * which is the start after `origin`. */
static void share_plan(Neighbours *neighbours, Slide origin, Plan plan)
{
    Slide *room = arena_take(&neighbours->arena, plan.count + 1, sizeof *room);
    if (!room) {
        effort_halt(neighbours->effort, HALT_MEMORY);
        return;
    }
    for (size_t i = 0; i < neighbours->count && effort_spend(neighbours->effort, 0); i++) {
        Neighbour *neighbour = &neighbours->all[i];
        if (is_open(neighbour))
            try_plan(neighbours, neighbour, no_slide, plan, room);
        if (is_open(neighbour))
            try_plan(neighbours, neighbour,
                     origin.from == origin.to ? reversed(neighbour->slide) : origin, plan, room);
    }
    arena_release(&neighbours->arena, room);
}

/* How many departures of a set lie on the way from the state after one slide to that after another.
 */
static int count_on_the_way(const Neighbours *neighbours, const Departures *set, Slide from,
                            Slide to)
{
    const Placements *placements = &neighbours->start.placements;
    if (from.car == to.car && from.from != from.to)
        return departures_count_in(set, placements, (Slide){to.car, from.to, to.to});
    return departures_count_in(set, placements, reversed(from)) +
           departures_count_in(set, placements, to);
}

/* Every solution of the start after `origin` makes `bound` departures of a set. One that goes by
 * way of a neighbour must make there those that it has not made on the way. */
static void share_bound(Neighbours *neighbours, Slide origin, const Departures *set, int bound)
{
    for (size_t i = 0; i < neighbours->count; i++) {
        Neighbour *neighbour = &neighbours->all[i];
        raise_bound(neighbours, neighbour,
                    bound - count_on_the_way(neighbours, set, origin, neighbour->slide));
    }
    neighbours->effort->work += neighbours->count;
}

static void share_landmarks_bound(Neighbours *neighbours, Slide origin, const LandmarkList *list)
{
    Departures any = {0};
    for (size_t i = 0; i < list->count; i++)
        departures_add_all(&any, &list->items[i], neighbours->start.problem.pairs->vectors);
    share_bound(neighbours, origin, &any, list->bound);
}

static void learn_from_optimum(Neighbours *neighbours)
{
    const LotProblem *start = &neighbours->start.problem;
    for (size_t i = 0; i < neighbours->count; i++)
        raise_bound(neighbours, &neighbours->all[i],
                    neighbours->optimum - slide_cost(neighbours->all[i].slide, start->lot->metric));
    share_plan(neighbours, no_slide, start->answer->plan);
}

/* What the start's sublot, landmarks and cuts show without any search. */
static void learn_from_landmarks(Neighbours *neighbours)
{
    const LotProblem *start = &neighbours->start.problem;
    share_bound(neighbours, no_slide, &start->sublot_departures, start->sublot_bound);
    share_landmarks_bound(neighbours, no_slide, start->landmarks);
    neighbours->start.landmarks.count =
        MIN(neighbours->start.landmarks.count, MOST_SHARED_LANDMARKS);

    const Departures every = every_departure(start->pairs);
    Cube goal;
    pairs_goal_cube(start->pairs, &goal);
    Departures counted = {0};
    const int cuts = cuts_count(start->pairs, &every, &goal, &counted);
    share_bound(neighbours, no_slide, &counted, cuts);
}

/* False once none is open. */
static bool note_progress(Neighbours *neighbours)
{
    while (neighbours->first_open < neighbours->count &&
           !is_open(&neighbours->all[neighbours->first_open]))
        neighbours->first_open++;
    if (neighbours->first_open == neighbours->count)
        bounds_add_plan(&neighbours->progress, 0, neighbours->effort);
    return bounds_are_open(&neighbours->progress, neighbours->effort);
}

/* Whatever suited the start is likely to suit its neighbours. */
static bool does_sublot_suit(const Neighbours *neighbours)
{
    const LotProblem *start = &neighbours->start.problem;
    return start->sublot_cars > 0 && start->sublot_bound == neighbours->optimum &&
           start->sublot_cars * 100 <= start->lot->car_count * SUBLOT_SUITED_PERCENT;
}

/* The forward and backward searches are better made once for all, and every neighbour has a plan
 * already. Of the other engines, those that did badly on the start are left out. */
static unsigned engines_for_one(const Neighbours *neighbours)
{
    const LotProblem *start = &neighbours->start.problem;
    const bool have_landmarks_failed =
        start->landmarks_have_stalled && start->landmarks_bound < neighbours->optimum;
    return ALL_ENGINES &
           ~(1U << ENGINE_FORWARD | 1U << ENGINE_BACKWARD | 1U << ENGINE_BEST |
             (unsigned)(start->rounds_forecast >= start->cores_forecast) << ENGINE_ROUNDS |
             (unsigned)have_landmarks_failed << ENGINE_LANDMARKS |
             (unsigned)!does_sublot_suit(neighbours) << ENGINE_SUBLOT);
}

/* It borrows each landmark that the way to it misses, since its own solutions must hit those. */
static void begin_one(Neighbours *neighbours, Neighbour *neighbour)
{
    neighbours->current = neighbour;
    neighbours->moved.start = positions_after(&neighbours->lot->start, neighbour->slide);
    solver_open_beside(&neighbours->solver, &neighbours->moved, &neighbours->start,
                       &neighbours->strategy, &neighbour->answer);
    LandmarkList *own = &neighbours->solver.landmarks;
    for (size_t i = 0; i < neighbours->start.landmarks.count && is_open(neighbour); i++) {
        const Departures *landmark = &neighbours->start.landmarks.items[i];
        if (count_on_the_way(neighbours, landmark, neighbours->origins[i], neighbour->slide) == 0 &&
            !landmark_list_add(own, landmark))
            effort_halt(neighbours->effort, HALT_MEMORY);
    }
    neighbours->effort->work += 4 * own->count;
    neighbours->borrowed_count = own->count;
    neighbours->solver.problem.landmarks_have_stalled = does_sublot_suit(neighbours);
}

/* Passes on the landmarks, their bound and the plan, and the optimum to the same car's other
 * slides. */
static void end_one(Neighbours *neighbours)
{
    const Neighbour *done = neighbours->current;
    const LandmarkList *own = &neighbours->solver.landmarks;
    LandmarkList *shared = &neighbours->start.landmarks;
    for (size_t i = neighbours->borrowed_count;
         i < own->count && shared->count < MOST_SHARED_LANDMARKS; i++) {
        neighbours->origins[shared->count] = done->slide;
        if (!landmark_list_add(shared, &own->items[i]))
            effort_halt(neighbours->effort, HALT_MEMORY);
    }
    share_landmarks_bound(neighbours, done->slide, own);
    solver_close(&neighbours->solver);
    neighbours->current = NULL;
    share_plan(neighbours, done->slide, done->answer.plan);
    for (Neighbour *other = neighbours->all; other < neighbours->all + neighbours->count; other++)
        if (other->slide.car == done->slide.car)
            raise_bound(neighbours, other,
                        done->answer.bounds.lower_bound -
                            slide_cost((Slide){0, done->slide.to, other->slide.to},
                                       neighbours->lot->metric));
}

static bool run_one_at_a_time(void *state, uint64_t work)
{
    Neighbours *neighbours = state;
    Effort *effort = neighbours->effort;
    for (const uint64_t end = effort->work + work;
         note_progress(neighbours) && effort->work < end;) {
        if (!neighbours->current)
            begin_one(neighbours, &neighbours->all[neighbours->first_open]);
        else if (!is_open(neighbours->current))
            end_one(neighbours);
        else if (!solver_run(&neighbours->solver, 1) && is_open(neighbours->current))
            return false;
    }
    return true;
}

static void *open_one_at_a_time(void *neighbours)
{
    return neighbours;
}

static void close_one_at_a_time(void *state)
{
    Neighbours *neighbours = state;
    if (neighbours->current)
        solver_close(&neighbours->solver);
}

static void hear_of_cube(void *listener, const Cube *cube, Plan plan)
{
    Neighbours *neighbours = listener;
    const Placements *placements = &neighbours->start.placements;
    neighbours->effort->work += 10 + neighbours->count / 4;
    for (const Neighbour *neighbour = neighbours->all;
         neighbour < neighbours->all + neighbours->count; neighbour++)
        if (bounds_would_improve(&neighbour->answer.bounds, (int)plan.count) &&
            bits_has(cube->words,
                     placement_of(placements, neighbour->slide.car, neighbour->slide.to))) {
            share_plan(neighbours, no_slide, plan);
            return;
        }
}

static void *open_backward(void *state)
{
    Neighbours *neighbours = state;
    const Pairs *pairs = neighbours->start.problem.pairs;
    neighbours->backward = backward_open(
        &(SearchTask){pairs, every_departure(pairs), .report = hear_of_cube, .listener = state});
    return neighbours->backward ? state : NULL;
}

/* The search has met each neighbour that lies on a solution of the start cheaper than its bound. */
static bool run_backward(void *state, uint64_t work)
{
    Neighbours *neighbours = state;
    LotAnswer unbounded = {0};
    const bool is_exhausted =
        backward_run(neighbours->backward, work, &unbounded) == SEARCH_EXHAUSTED;
    if (neighbours->effort->halt != HALT_NONE)
        return false;
    for (Neighbour *neighbour = neighbours->all; neighbour < neighbours->all + neighbours->count;
         neighbour++) {
        const int cost = neighbour->answer.bounds.cost;
        const int unmet = backward_bound(neighbours->backward) -
                          slide_cost(neighbour->slide, neighbours->lot->metric);
        raise_bound(neighbours, neighbour, is_exhausted ? cost : MIN(cost, unmet));
    }
    return note_progress(neighbours);
}

static void close_backward(void *state)
{
    backward_close(((Neighbours *)state)->backward);
}

static void *open_forward(void *state)
{
    Neighbours *neighbours = state;
    const Placements *placements = &neighbours->start.placements;
    uint64_t stops[MAX_PLACEMENT_WORDS];
    stops_find(placements, stops);
    for (int car = 0; car < neighbours->lot->car_count; car++)
        bits_add(stops, placement_of(placements, car, neighbours->lot->start.of[car]));
    for (size_t i = 0; i < neighbours->count; i++)
        bits_add(stops, placement_of(placements, neighbours->all[i].slide.car,
                                     neighbours->all[i].slide.to));
    if (short_solutions_open(&neighbours->forward, placements, stops, neighbours->effort))
        return state;
    short_solutions_close(&neighbours->forward);
    return NULL;
}

/* A neighbour that lies on none of the short solutions has none cheaper than its own. */
static void take_short_solutions(Neighbours *neighbours, size_t longest)
{
    Plan plan = {.slides = arena_take(&neighbours->arena, longest + 1, sizeof(Slide))};
    for (size_t i = 0; i < neighbours->count && effort_spend(neighbours->effort, longest); i++) {
        Neighbour *neighbour = &neighbours->all[i];
        const Positions moved = positions_after(&neighbours->lot->start, neighbour->slide);
        if (!plan.slides || (short_solutions_plan(&neighbours->forward, &moved, &plan) &&
                             !answer_offer_plan(&neighbour->answer, neighbours->lot, plan)))
            effort_halt(neighbours->effort, HALT_MEMORY);
        else
            answer_rule_out_the_rest(&neighbour->answer);
    }
}

/* A slide and a cheaper solution of its neighbour would make a solution of the start. */
static bool run_forward(void *state, uint64_t work)
{
    Neighbours *neighbours = state;
    int longest = 0;
    for (const Neighbour *neighbour = neighbours->all;
         neighbour < neighbours->all + neighbours->count; neighbour++)
        if (is_open(neighbour))
            longest = MAX(longest, slide_cost(neighbour->slide, neighbours->lot->metric) +
                                       neighbour->answer.bounds.cost - 1);
    if (short_solutions_find(&neighbours->forward, longest, work))
        take_short_solutions(neighbours, longest);
    const Bfs *bfs = &neighbours->forward.walk.bfs;
    return note_progress(neighbours) && bfs->count * bfs->words < MOST_FORWARD_WORDS;
}

static void close_forward(void *state)
{
    short_solutions_close(&((Neighbours *)state)->forward);
}

static int share_of_one_at_a_time(const void *state)
{
    (void)state;
    return SHARE_ONE_AT_A_TIME;
}

/* Halves for each move by which the backward engine fell short of the start's optimum. */
static int share_of_backward(const void *state)
{
    const Neighbours *neighbours = state;
    const int bound = neighbours->start.problem.backward_bound;
    const int behind = bound > 0 ? MIN(neighbours->optimum - bound, CHAR_BIT) : CHAR_BIT;
    return MAX(SHARE_UNSUITED, SHARE_SUITED >> behind);
}

static int share_of_forward(const void *state)
{
    const Neighbours *neighbours = state;
    const LotProblem *start = &neighbours->start.problem;
    const uint64_t spent = neighbours->effort->work - start->work_before;
    return forward_work_left(start) / start->strategy->forward_hope < spent ? SHARE_SUITED
                                                                            : SHARE_UNSUITED;
}

/* A start that has no pairs was settled by a short forward search, and so may its neighbours be. */
static void search(Neighbours *neighbours, unsigned engines)
{
    static const Engine one_at_a_time = {open_one_at_a_time, run_one_at_a_time,
                                         close_one_at_a_time};
    static const Engine backward = {open_backward, run_backward, close_backward};
    static const Engine forward = {open_forward, run_forward, close_forward};
    static const EngineRow rows[NEIGHBOUR_ENGINES] = {
        [BY_ONE_AT_A_TIME] = {&one_at_a_time, share_of_one_at_a_time},
        [BY_BACKWARD_SEARCH] = {&backward, share_of_backward},
        [BY_FORWARD_SEARCH] = {&forward, share_of_forward},
    };
    Portfolio portfolio = portfolio_open(rows, NEIGHBOUR_ENGINES, neighbours, &neighbours->progress,
                                         neighbours->effort);
    portfolio.running = engines;
    portfolio.delay = neighbours->start_work + FIRST_TURN_DELAY;
    learn_from_optimum(neighbours);
    const uint64_t head_start = FORWARD_HEAD_START * neighbours->start_work;
    if (note_progress(neighbours) && !neighbours->start.problem.pairs &&
        walk_set_up_work(&neighbours->start.placements) < head_start)
        portfolio_run(&portfolio, BY_FORWARD_SEARCH, head_start);
    if (note_progress(neighbours) && solver_ensure_pairs(&neighbours->start))
        learn_from_landmarks(neighbours);
    while (note_progress(neighbours) && portfolio_take_turn(&portfolio)) {
    }
    portfolio_close(&portfolio);
}

static void rank(Neighbours *neighbours, unsigned engines, Hints *hints)
{
    neighbours->optimum = hints->start.bounds.cost;
    neighbours->strategy.engines = engines_for_one(neighbours);
    neighbours->strategy.landmarks_until_hard += MOST_SHARED_LANDMARKS;
    neighbours->strategy.backward_head_start = BACKWARD_HEAD_START;
    if (does_sublot_suit(neighbours))
        neighbours->strategy.sublot_hard = SHARE_SUBLOT_SUITED;
    for (size_t i = 0; i < hints->count; i++)
        neighbours->all[i] = (Neighbour){
            hints->hints[i].slide, {.arena = &neighbours->arena, .effort = neighbours->effort}};
    search(neighbours, engines);
    for (size_t i = 0; i < hints->count; i++) {
        LotAnswer *answer = &neighbours->all[i].answer;
        neighbours->moved.start = positions_after(&neighbours->lot->start, hints->hints[i].slide);
        answer_finish(answer, &neighbours->moved);
        if (answer->bounds.outcome == OUTCOME_SOLVED)
            hints->hints[i].moves_left = answer->bounds.cost;
    }
}

void neighbours_solve(const Lot *lot, const Strategy *strategy, unsigned engines, Hints *hints)
{
    Effort *effort = hints->start.effort;
    Neighbours neighbours = {lot,
                             effort,
                             {.budget = effort->budget},
                             .count = hints->count,
                             .moved = *lot,
                             .strategy = *strategy};
    const uint64_t before = effort->work;
    solver_open(&neighbours.start, lot, strategy, &hints->start);
    solver_run(&neighbours.start, UINT64_MAX);
    portfolio_close(&neighbours.start.portfolio);
    answer_finish(&hints->start, lot);
    neighbours.start_work = effort->work - before;
    neighbours.all = arena_take(&neighbours.arena, hints->count, sizeof *neighbours.all);
    if (!neighbours.all)
        effort_halt(effort, HALT_MEMORY);
    else if (hints->start.bounds.outcome == OUTCOME_SOLVED)
        rank(&neighbours, engines, hints);
    solver_close(&neighbours.start);
    arena_release_all(&neighbours.arena);
}
