/* Solves the garage, and then the garage after each move. Those searches start well informed: a
 * move saves at most one, and one that can be taken back costs at most one. A move that some
 * shortest plan could begin with needs no search at all. */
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

static bool is_same_move(GarageMove one, GarageMove other)
{
    return one.from == other.from && one.to == other.to;
}

typedef struct {
    GarageHints *hints;
    GarageState *state;
    Effort *effort;
    GaragePlan detour; /* the start's plan, with room for one move before it */
    bool *is_touched;  /* by spot */
} Ranking;

static void prove(GarageHints *hints, GarageMove move, size_t moves_left)
{
    for (GarageHint *hint = hints->hints; hint < hints->hints + hints->count; hint++)
        if (is_same_move(hint->move, move))
            hint->moves_left = (int)moves_left;
}

/* A shortest plan could as well begin with any of its moves whose spots no earlier one touches. A
 * drive touches more spots than its ends, so with those only the first move counts. */
static void prove_openings(Ranking *ranking, GarageMove first, GaragePlan rest)
{
    const Garage *garage = ranking->state->garage;
    bool *is_touched = memset(ranking->is_touched, 0, garage->spot_count * sizeof *is_touched);
    prove(ranking->hints, first, rest.count);
    for (size_t i = 0; !garage->drives && i <= rest.count; i++) {
        const GarageMove move = i == 0 ? first : rest.moves[i - 1];
        if (move.to == GARAGE_OUT)
            return;
        if (!is_touched[move.from] && !is_touched[move.to])
            prove(ranking->hints, move, rest.count);
        is_touched[move.from] = is_touched[move.to] = true;
    }
}

static void solve_after(Ranking *ranking, GarageHint *hint)
{
    const GarageMove move = hint->move;
    const size_t optimum = ranking->hints->start.plan.count;
    garage_restart(ranking->state);
    garage_play(ranking->state, move);
    Garage after = *ranking->state->garage;
    after.initial = ranking->state->spots;
    GarageOptions options = {.lower_bound = optimum > 0 ? optimum - 1 : 0};
    if (move.to == GARAGE_OUT) {
        after.wanted++;
        after.wanted_count--;
    } else {
        ranking->detour.moves[0] = (GarageMove){move.to, move.from};
        options.known = &ranking->detour;
    }
    Arena arena = {.budget = ranking->effort->budget};
    const GarageAnswer answer = garage_solve(&after, options, ranking->effort, &arena);
    if (answer.bounds.outcome == OUTCOME_SOLVED) {
        hint->moves_left = answer.bounds.cost;
        if (answer.plan.count < optimum)
            prove_openings(ranking, move, answer.plan);
    }
    arena_release_all(&arena);
}

static void rank(GarageState *state, GarageHints *hints, Effort *effort, Arena *scratch)
{
    const GaragePlan plan = hints->start.plan;
    const uint64_t spot_count = state->garage->spot_count;
    Ranking ranking = {hints,
                       state,
                       effort,
                       {arena_take(scratch, plan.count + 1, sizeof *plan.moves), plan.count + 1},
                       arena_take(scratch, spot_count, sizeof(bool))};
    if (scratch->failed) {
        effort_halt(effort, HALT_MEMORY);
        return;
    }
    if (plan.count > 0) {
        memcpy(ranking.detour.moves + 1, plan.moves, plan.count * sizeof *plan.moves);
        prove_openings(&ranking, plan.moves[0], (GaragePlan){plan.moves + 1, plan.count - 1});
    }
    for (GarageHint *hint = hints->hints; hint < hints->hints + hints->count; hint++)
        if (hint->moves_left == GARAGE_HINT_UNPROVEN && effort_spend(effort, 4 * spot_count))
            solve_after(&ranking, hint);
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
    const GaragePlan plan = hints->start.plan;
    for (size_t i = 0; i < hints->count; i++) {
        const GarageHint hint = hints->hints[i];
        if (plan.count > 0 && is_same_move(plan.moves[0], hint.move)) {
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
