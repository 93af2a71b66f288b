/* Shortens the best plan, whoever found it. A window moves along it, and a beam search looks for a
 * shorter way between the arrangements at the window's two ends. */
#include "puzzles/garage/plan/beam.h"
#include "puzzles/garage/plan/engines.h"
#include "search/random.h"

#include <string.h>

enum {
    FIRST_WIDTH = 8,
    SHORTEST_WINDOW = 16,
    WINDOW_SIZES = 6,  /* each twice as long as the last */
    GOOD_SAVING = 200, /* a pass that saves less than one move in so many widens the beam */
};

typedef struct {
    const GarageProblem *problem;
    Arena arena;
    Costs costs;
    Beam *beam;
    Random random;
    uint32_t width;
    uint32_t *target_at;

    /* A copy of the best plan. The moves before `played` are behind the window, which starts at
     * `first`; the gap between the two is what has been saved and not yet offered. */
    GaragePlan plan;
    size_t played, first, length;
    size_t count_before; /* the plan's, when this pass began */
    bool *is_taken;      /* each spot, at the start of the window */
} Windows;

static void offer(Windows *windows)
{
    GaragePlan *plan = &windows->plan;
    if (windows->played == windows->first)
        return;
    memmove(plan->moves + windows->played, plan->moves + windows->first,
            (plan->count - windows->first) * sizeof *plan->moves);
    plan->count -= windows->first - windows->played;
    windows->first = windows->played;
    garage_offer_plan(windows->problem, plan->moves, plan->count);
    effort_spend(windows->problem->effort, plan->count / 8);
}

static bool start_pass(Windows *windows)
{
    const GarageProblem *problem = windows->problem;
    const GaragePlan *best = &problem->answer->plan;
    if (windows->count_before - best->count <= best->count / GOOD_SAVING)
        windows->width *= 2;
    if (!ARENA_RESIZE(&windows->arena, windows->plan.moves, best->count))
        return effort_halt(problem->effort, HALT_MEMORY);
    memcpy(windows->plan.moves, best->moves, best->count * sizeof *best->moves);
    windows->plan.count = windows->count_before = best->count;
    windows->played = windows->first = windows->length = 0;
    for (uint32_t spot = 0; spot < problem->garage->spot_count; spot++)
        windows->is_taken[spot] = problem->garage->initial[spot] != GARAGE_EMPTY;
    return effort_spend(problem->effort, 1 + (best->count + problem->garage->spot_count) / 8) &&
           windows->width <= BEAM_MOST_WIDTH;
}

static void slide(Windows *windows, size_t count)
{
    for (; count > 0; count--) {
        const GarageMove move = windows->plan.moves[windows->first++];
        windows->plan.moves[windows->played++] = move;
        windows->is_taken[move.from] = false;
        if (move.to != GARAGE_OUT)
            windows->is_taken[move.to] = true;
    }
    windows->length = 0;
}

/* Each car's target is where the window leaves it. A window ends before a car leaves the garage. */
static void open_window(Windows *windows)
{
    const GarageMove *moves = windows->plan.moves + windows->first;
    const size_t left = windows->plan.count - windows->first;
    const size_t most = SHORTEST_WINDOW << random_below(&windows->random, WINDOW_SIZES);
    while (windows->length < most && windows->length < left &&
           moves[windows->length].to != GARAGE_OUT)
        windows->length++;
    if (windows->length < 2) {
        slide(windows, 1);
        return;
    }
    uint32_t *target_at = windows->target_at;
    for (uint32_t spot = 0; spot < windows->problem->garage->spot_count; spot++)
        target_at[spot] = windows->is_taken[spot] ? spot : NO_TARGET;
    for (size_t i = 0; i < windows->length; i++) {
        target_at[moves[i].from] = NO_TARGET;
        target_at[moves[i].to] = moves[i].to;
    }
    for (size_t i = windows->length; i-- > 0;) {
        target_at[moves[i].from] = target_at[moves[i].to];
        target_at[moves[i].to] = NO_TARGET;
    }
    beam_start(windows->beam, (BeamJob){target_at, .width = windows->width});
}

/* The next window overlaps this one by half. */
static void close_window(Windows *windows)
{
    const BeamResult result = beam_result(windows->beam);
    if (result.cost == 0 && result.plan.count < windows->length) {
        windows->first += windows->length - result.plan.count;
        windows->length = result.plan.count;
        memcpy(windows->plan.moves + windows->first, result.plan.moves,
               result.plan.count * sizeof *result.plan.moves);
    }
    slide(windows, (windows->length + 1) / 2);
}

static void close_windows(void *state)
{
    engine_release(((Windows *)state)->arena);
}

static void *open_windows(void *context)
{
    const GarageProblem *problem = context;
    const Garage *garage = problem->garage;
    Arena first = {.budget = problem->effort->budget};
    Windows *windows = arena_take(&first, 1, sizeof *windows);
    if (!windows) {
        effort_halt(problem->effort, HALT_MEMORY);
        return NULL;
    }
    *windows = (Windows){problem, first, .width = FIRST_WIDTH, .count_before = SIZE_MAX};
    Arena *arena = &windows->arena;
    windows->target_at = arena_take(arena, garage->spot_count, sizeof *windows->target_at);

    windows->is_taken = arena_take(arena, garage->spot_count, sizeof *windows->is_taken);
    windows->beam = beam_open(&windows->costs, garage, problem->effort, arena);
    return windows;
}

static bool run_windows(void *state, uint64_t work)
{
    Windows *windows = state;
    const GarageProblem *problem = windows->problem;
    const uint64_t turn_end = problem->effort->work + work;
    bool goes_on = windows->plan.count == problem->answer->plan.count || start_pass(windows);
    while (goes_on && problem->effort->work < turn_end && garage_is_open(problem)) {
        if (windows->first == windows->plan.count) {
            offer(windows);
            goes_on = start_pass(windows);
        } else if (windows->length == 0) {
            open_window(windows);
        } else if (beam_run(windows->beam, windows->length - 1, turn_end)) {
            close_window(windows);
            goes_on = windows->costs.rows_left > 0;
        }
    }
    offer(windows);
    return goes_on;
}

const Engine windows_engine = {open_windows, run_windows, close_windows};
