/* Solves the garage, and then the garage after each move. Those searches start well informed: a
 * move saves at most one, and one that can be taken back costs at most one. */
#include "puzzles/garage/hint.h"

#include "puzzles/garage/rules.h"

#include <stdlib.h>
#include <string.h>

static bool add_hint(GarageHints *hints, GarageMove move)
{
    if (hints->count == GARAGE_MAX_HINTS)
        return false;
    hints->hints[hints->count++] = (GarageHint){move, GARAGE_HINT_UNPROVEN};
    return true;
}

static bool list_moves(GarageState *state, GarageHints *hints, Effort *effort)
{
    const Garage *garage = state->garage;
    uint64_t empty = 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        empty += garage->initial[spot] == GARAGE_EMPTY;
    if (!garage->roads && empty * (garage->spot_count - empty) > GARAGE_MAX_HINTS)
        return false;
    for (uint32_t from = 0; from < garage->spot_count; from++) {
        if (empty == 0 && (garage->final || !garage->is_exit[from]))
            continue;
        const GarageMove leaving = {from, GARAGE_OUT};
        if (garage_judge(state, leaving) == GARAGE_MOVE_LEGAL && !add_hint(hints, leaving))
            return false;
        const uint32_t count = empty > 0 ? garage_destinations(state, from) : 0;
        for (uint32_t i = 0; i < count; i++)
            if (!add_hint(hints, (GarageMove){from, state->reached[i]}))
                return false;
    }
    effort_spend(effort, state->work);
    return true;
}

static bool starts_plan(GaragePlan plan, GarageMove move)
{
    return plan.count > 0 && plan.moves[0].from == move.from && plan.moves[0].to == move.to;
}

/* `detour` is the start's plan with room for one move before it. */
static int solve_after(GarageState *state, GarageMove move, GaragePlan detour, Effort *effort)
{
    garage_restart(state);
    garage_play(state, move);
    Garage after = *state->garage;
    after.initial = state->spots;
    GarageOptions options = {.lower_bound = detour.count > 2 ? detour.count - 2 : 0};
    if (move.to == GARAGE_OUT) {
        after.wanted++;
        after.wanted_count--;
    } else {
        detour.moves[0] = (GarageMove){move.to, move.from};
        options.known = &detour;
    }
    Arena arena = {.budget = effort->budget};
    const Bounds bounds = garage_solve(&after, options, effort, &arena).bounds;
    arena_release_all(&arena);
    return bounds.outcome == OUTCOME_SOLVED ? bounds.cost : GARAGE_HINT_UNPROVEN;
}

static void rank(GarageState *state, GarageHints *hints, Effort *effort, Arena *scratch)
{
    const GaragePlan plan = hints->start.plan;
    const GaragePlan detour = {arena_take(scratch, plan.count + 1, sizeof *plan.moves),
                               plan.count + 1};
    if (!detour.moves)
        effort_halt(effort, HALT_MEMORY);
    else if (plan.count > 0)
        memcpy(detour.moves + 1, plan.moves, plan.count * sizeof *plan.moves);
    for (GarageHint *hint = hints->hints; hint < hints->hints + hints->count; hint++)
        if (starts_plan(plan, hint->move))
            hint->moves_left = (int)plan.count - 1;
        else if (detour.moves && effort_spend(effort, 4 * (uint64_t)state->garage->spot_count))
            hint->moves_left = solve_after(state, hint->move, detour, effort);
}

/* As unsigned, GARAGE_HINT_UNPROVEN comes last. */
static int compare_hints(const void *left, const void *right)
{
    const GarageHint *one = left, *other = right;
    if (one->moves_left != other->moves_left)
        return (unsigned)one->moves_left < (unsigned)other->moves_left ? -1 : 1;
    if (one->move.from != other->move.from)
        return one->move.from < other->move.from ? -1 : 1;
    return one->move.to < other->move.to ? -1 : 1;
}

static void lead_with_plan(GarageHints *hints)
{
    for (size_t i = 0; i < hints->count; i++) {
        const GarageHint hint = hints->hints[i];
        if (starts_plan(hints->start.plan, hint.move)) {
            memmove(hints->hints + 1, hints->hints, i * sizeof hint);
            hints->hints[0] = hint;
        }
    }
}

static void solve_and_rank(GarageState *state, GarageHints *hints, Effort *effort, Arena *scratch,
                           Arena *arena)
{
    hints->start = garage_solve(state->garage, (GarageOptions){0}, effort, arena);
    hints->outcome = hints->start.bounds.outcome;
    if (hints->outcome == OUTCOME_SOLVED) {
        rank(state, hints, effort, scratch);
        if (effort->halt != HALT_NONE)
            hints->outcome = OUTCOME_LIMIT_REACHED;
    }
    qsort(hints->hints, hints->count, sizeof *hints->hints, compare_hints);
    lead_with_plan(hints);
}

bool garage_hints(const Garage *garage, GarageHints *hints, Effort *effort, Arena *arena)
{
    *hints = (GarageHints){.hints = arena_take(arena, GARAGE_MAX_HINTS, sizeof *hints->hints)};
    Arena scratch = {.budget = effort->budget};
    GarageState state;
    bool fits = true;
    if (!hints->hints || !garage_start(&state, garage, &scratch))
        effort_halt(effort, HALT_MEMORY);
    else
        fits = list_moves(&state, hints, effort);
    if (fits && hints->hints && !scratch.failed)
        solve_and_rank(&state, hints, effort, &scratch, arena);
    arena_release_all(&scratch);
    return fits;
}
