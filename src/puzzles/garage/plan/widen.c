/* Looks for a whole plan with ever wider beams. A search that gets stuck starts afresh from the
 * best arrangement that it reached, and when that no longer helps, a construction finishes its
 * plan. */
#include "puzzles/garage/engines.h"
#include "puzzles/garage/plan/beam.h"
#include "puzzles/garage/plan/planner.h"

enum {
    FIRST_WIDTH = 4,
    WIDTH_GROWTH = 3,
    LARGE_GRID = 256,              /* spots; in larger ones the empty spots need centring */
    FINISHING_WORK_PER_SPOT = 200, /* beyond as much as the beam took */
};

typedef struct {
    Planner planner;
    Costs costs;
    Beam *beam;
    uint32_t *target_at, *order;
    BeamJob job;

    /* At the present width. */
    GaragePlan opening; /* to where the present search started */
    uint64_t work;
    uint64_t least_costs[2]; /* by `draws_to_car`, since the two cannot be compared */
    int fruitless_count;     /* of searches in a row */
} Widener;

/* Starts from the arrangement in the planner's `state`. */
static bool start_search(Widener *widener)
{
    if (!choose_targets(&widener->costs, widener->planner.state.spots, widener->target_at))
        return false;
    beam_start(widener->beam, widener->job);
    return true;
}

static size_t moves_to_beat(const Widener *widener)
{
    const Bounds *bounds = &widener->planner.problem->answer->bounds;
    const size_t count = bounds->has_plan ? (size_t)bounds->cost : GARAGE_MOST_STEPS;
    return count > widener->opening.count ? count - widener->opening.count : 0;
}

static bool widen(Widener *widener)
{
    BeamJob *job = &widener->job;
    widener->opening.count = widener->work = 0;
    job->width = job->width == 0 ? FIRST_WIDTH : job->width * WIDTH_GROWTH;
    const GarageProblem *problem = widener->planner.problem;
    const uint32_t count = problem->garage->spot_count, cols = problem->garage->roads->width;
    const bool is_shuffled = count_wrong(problem->garage) > count / 8 * 7;
    job->centre = cols != 0 ? count / cols / 2 * cols + cols / 2 : 0;
    job->centring = cols != 0 && count > LARGE_GRID && is_shuffled ? COST_UNIT : 0;
    job->draws_to_car = problem->has_any;

    widener->least_costs[0] = widener->least_costs[1] = UINT64_MAX;
    widener->fruitless_count = 0;
    garage_restart(&widener->planner.state);
    return job->width <= BEAM_MOST_WIDTH && start_search(widener);
}

static bool extend_opening(Widener *widener, GaragePlan more)
{
    GaragePlan *opening = &widener->opening;
    if (!ARENA_RESIZE(&widener->planner.arena, opening->moves, opening->count + more.count))
        return effort_halt(widener->planner.problem->effort, HALT_MEMORY);
    for (size_t i = 0; i < more.count; i++)
        garage_play(&widener->planner.state, opening->moves[opening->count++] = more.moves[i]);
    return true;
}

static void finish_opening(Widener *widener, Construction construction)
{
    Planner *planner = &widener->planner;
    const uint64_t spot_count = planner->problem->garage->spot_count;
    if (moves_to_beat(widener) > 0 && planner_begin(planner, widener->opening))
        planner_construct(planner, construction,
                          widener->work + FINISHING_WORK_PER_SPOT * spot_count);
}

static bool end_search(Widener *widener)
{
    const BeamResult result = beam_result(widener->beam);
    if (!extend_opening(widener, result.plan))
        return false;
    if (widener->job.centring > 0) {
        widener->job.centring /= 2;
        return start_search(widener);
    }
    uint64_t *least = &widener->least_costs[widener->job.draws_to_car];
    const bool is_fruitful = result.plan.count > 0 && result.cost < *least;
    widener->fruitless_count = is_fruitful ? 0 : widener->fruitless_count + 1;
    *least = is_fruitful ? result.cost : *least;
    if (result.cost > 0 && moves_to_beat(widener) > 1 && widener->fruitless_count < 2) {
        widener->job.draws_to_car = !widener->job.draws_to_car;
        return start_search(widener);
    }
    finish_opening(widener, BY_EXCHANGES);
    finish_opening(widener, BY_FILLING);
    return widen(widener);
}

/* The last spot that is to end empty, or failing that may. */
static uint32_t last_empty_spot(const Garage *garage)
{
    uint32_t last = 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (garage->final[spot] == GARAGE_EMPTY ||
            (garage->final[spot] == GARAGE_ANY && garage->final[last] != GARAGE_EMPTY))
            last = spot;
    return last;
}

static void *open_widener(void *context)
{
    const GarageProblem *problem = context;
    const Garage *garage = problem->garage;
    Widener *widener = planner_open(problem, sizeof *widener);
    if (!widener)
        return NULL;
    Arena *arena = &widener->planner.arena;
    widener->target_at = arena_take(arena, garage->spot_count, sizeof *widener->target_at);
    widener->order = arena_take(arena, garage->spot_count, sizeof *widener->order);
    widener->beam = beam_open(&widener->costs, garage, problem->effort, arena);
    if (widener->beam) {
        const uint32_t count =
            order_targets(&widener->costs, last_empty_spot(garage), widener->order);
        widener->job = (BeamJob){widener->target_at, widener->order, .order_count = count};
        if (widen(widener))
            return widener;
    }
    planner_close(widener);
    return NULL;
}

static bool run_widener(void *state, uint64_t work)
{
    Widener *widener = state;
    const GarageProblem *problem = widener->planner.problem;
    const uint64_t turn_end = problem->effort->work + work;
    while (problem->effort->work < turn_end && garage_is_open(problem)) {
        const uint64_t before = problem->effort->work;
        const bool is_over = beam_run(widener->beam, moves_to_beat(widener), turn_end);
        widener->work += problem->effort->work - before;
        if (is_over && !(garage_is_open(problem) && end_search(widener)))
            return false;
    }
    return true;
}

const Engine widening_engine = {open_widener, run_widener, planner_close};
