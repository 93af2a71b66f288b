/* Simplifies a garage, and lets the engines take turns on it. */
#include "puzzles/garage/solve.h"

#include "puzzles/garage/engines.h"
#include "puzzles/garage/no_lanes/no_lanes.h"

#include <string.h>

/* Gives the kinds in a list their new numbers, in a copy. */
static uint32_t *renumber(const uint32_t *kinds, size_t count, const uint32_t *numbers,
                          Arena *arena)
{
    uint32_t *copy = kinds ? arena_take(arena, count, sizeof *copy) : NULL;
    for (size_t i = 0; copy && i < count; i++)
        copy[i] = kinds[i] == GARAGE_ANY ? GARAGE_ANY : numbers[kinds[i]];
    return copy;
}

/* If only one kind is left over for the spots that take anything, that is what they must hold. */
static void settle_sole_choice(const Garage *garage, uint32_t *final, GarageProblem *problem,
                               uint32_t *left_over)
{
    memset(left_over, 0, garage->kind_count * sizeof *left_over);
    uint32_t any_count = 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        left_over[garage->initial[spot]]++;
        if (final[spot] == GARAGE_ANY)
            any_count++;
        else
            left_over[final[spot]]--;
    }
    uint32_t kind = 0;
    while (left_over[kind] == 0)
        kind++;
    if (left_over[kind] < any_count)
        return;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        final[spot] = final[spot] == GARAGE_ANY ? kind : final[spot];
    problem->has_any = false;
    problem->other_kind = 0;
}

/* Cars that the job does not name are all alike, which saves a search most of its states. */
static bool simplify(Garage *garage, GarageProblem *problem, Arena *arena)
{
    uint32_t *numbers = arena_take_zeroed(arena, garage->kind_count + 1, sizeof *numbers);
    if (!numbers)
        return false;
    const uint32_t *named = garage->final ? garage->final : garage->wanted;
    for (size_t i = 0; i < (garage->final ? garage->spot_count : garage->wanted_count); i++) {
        if (named[i] == GARAGE_ANY)
            problem->has_any = true;
        else
            numbers[named[i]] = 1;
    }
    numbers[garage->pillar_kind] = 1;
    numbers[GARAGE_EMPTY] = 0;
    uint32_t count = 1;
    for (uint32_t kind = 1; kind < garage->kind_count; kind++)
        numbers[kind] = numbers[kind] ? count++ : 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        const uint32_t kind = garage->initial[spot];
        if (kind == GARAGE_EMPTY)
            problem->empty_count++;
        else if (numbers[kind] == 0)
            numbers[kind] = problem->other_kind = count;
    }
    garage->kind_count = count + (problem->other_kind != 0);
    garage->pillar_kind = numbers[garage->pillar_kind];
    garage->initial = renumber(garage->initial, garage->spot_count, numbers, arena);
    uint32_t *final = renumber(garage->final, garage->spot_count, numbers, arena);
    garage->final = final;
    garage->wanted = renumber(garage->wanted, garage->wanted_count, numbers, arena);
    if (problem->has_any && !arena->failed)
        settle_sole_choice(garage, final, problem, numbers);
    return !arena->failed;
}

/* Each wanted car must leave, and each spot that lacks its car must get one. */
static size_t moves_at_least(const Garage *garage)
{
    size_t count = garage->wanted_count;
    for (uint32_t spot = 0; garage->final && spot < garage->spot_count; spot++)
        count += garage->final[spot] != GARAGE_EMPTY &&
                 !garage_suits(garage->final[spot], garage->initial[spot]);
    return count;
}

static bool cannot_start(const GarageProblem *problem)
{
    const Garage *garage = problem->garage;
    for (uint32_t spot = 0; !garage->final && spot < garage->spot_count; spot++)
        if (garage->is_exit[spot] && garage->initial[spot] == garage->wanted[0])
            return false;
    return problem->empty_count == 0;
}

static void solve_without_lanes(GarageProblem problem, GarageMethod method, Arena *scratch)
{
    Garage garage = *problem.garage;
    if (problem.has_any)
        garage.final = settle_any_spots(problem.garage, scratch);
    problem.garage = &garage;
    if (scratch->failed)
        return;
    if (!garage.final)
        retrieve_without_lanes(&problem, scratch);
    else if (method == GARAGE_METHOD_BFS)
        solve_by_breadth(&problem, scratch);
    else
        solve_by_circuits(&problem, scratch);
}

static void search(GarageProblem *problem, GarageOptions options, Arena *scratch)
{
    const Garage *garage = problem->garage;
    if (cannot_start(problem))
        garage_prove_stuck(problem, GARAGE_STUCK_FULL, 0);
    else if (options.engines)
        portfolio_solve(options.engines, options.engine_count, problem, &problem->answer->bounds,
                        problem->effort);
    else if (!garage->roads)
        solve_without_lanes(*problem, options.method, scratch);
    else if (garage->final && options.method == GARAGE_METHOD_BFS)
        engines_solve_by_breadth(problem);
    else
        engines_solve(problem);
}

GarageAnswer garage_solve(const Garage *garage, GarageOptions options, Effort *effort, Arena *arena)
{
    GarageAnswer answer = {.arena = arena};
    Garage simple = *garage;
    GarageState state;
    GarageProblem problem = {
        .garage = &simple, .effort = effort, .answer = &answer, .referee = &state};
    Arena scratch = {.budget = effort->budget};
    if (garage_start(&state, garage, &scratch) && garage_measure_levels(&state, &scratch) &&
        simplify(&simple, &problem, &scratch)) {
        garage_raise_bound(&problem, moves_at_least(garage));
        garage_raise_bound(&problem, options.lower_bound);
        if (garage_is_done(&state))
            garage_offer_plan(&problem, NULL, 0);
        else if (options.known)
            garage_offer_plan(&problem, options.known->moves, options.known->count);
        if (garage_is_open(&problem))
            search(&problem, options, &scratch);
    }
    arena_release_all(&scratch);
    if (effort->halt == HALT_FAULT)
        return (GarageAnswer){.arena = arena};
    /* Any other cause of an open answer is on record already. */
    if (answer.bounds.outcome == OUTCOME_LIMIT_REACHED)
        effort_halt(effort, HALT_MEMORY);
    return answer;
}
