/* Solves the garage, and then the garage after each move. A move saves at most one, and one that
 * can be taken back costs at most one, so each of those searches has little left to decide. Many
 * moves need none: those that some shortest plan could begin with, and those of idle cars. */
#include "puzzles/garage/hint.h"

#include "puzzles/garage/rules.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_IN_GROUP = 3 }; /* idle moves, to be worth a search that may settle none */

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
    GaragePlan known;  /* room for the start's plan and one more move */
    bool *is_touched;  /* by spot */
    bool *is_named;    /* by kind */
    GarageHint **idle; /* the hints that spoil nothing of the start's plan */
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

static bool works_after(Ranking *ranking, GarageMove move, GaragePlan plan)
{
    GarageState *state = ranking->state;
    garage_restart(state);
    garage_play(state, move);
    state->work = state->garage->spot_count / 4;
    size_t count = 0;
    for (; count < plan.count && garage_judge(state, plan.moves[count]) == GARAGE_MOVE_LEGAL;
         count++)
        garage_play(state, plan.moves[count]);
    return effort_spend(ranking->effort, state->work) && count == plan.count &&
           garage_is_done(state);
}

/* Sets `known` to the start's plan with the car setting out from its new spot, if that works, and
 * otherwise with the move taken back first. */
static void adapt_plan(Ranking *ranking, GarageMove move)
{
    const GaragePlan plan = ranking->hints->start.plan;
    GaragePlan *known = &ranking->known;
    known->count = 0;
    bool has_set_out = false;
    for (size_t i = 0; i < plan.count; i++) {
        GarageMove next = plan.moves[i];
        if (!has_set_out && next.from == move.from) {
            next.from = move.to;
            has_set_out = true;
        }
        if (next.from != next.to)
            known->moves[known->count++] = next;
    }
    if (works_after(ranking, move, *known))
        return;
    known->moves[0] = (GarageMove){move.to, move.from};
    for (known->count = 1; known->count <= plan.count; known->count++)
        known->moves[known->count] = plan.moves[known->count - 1];
}

static void solve_after(Ranking *ranking, GarageHint *hint)
{
    const GarageMove move = hint->move;
    const size_t optimum = ranking->hints->start.plan.count;
    Garage after = *ranking->state->garage;
    GarageOptions options = {.lower_bound = optimum > 0 ? optimum - 1 : 0};
    if (move.to == GARAGE_OUT) {
        after.wanted++;
        after.wanted_count--;
    } else {
        adapt_plan(ranking, move);
        options.known = &ranking->known;
    }
    garage_restart(ranking->state);
    garage_play(ranking->state, move);
    after.initial = ranking->state->spots;
    Arena arena = {.budget = ranking->effort->budget};
    const GarageAnswer answer = garage_solve(&after, options, ranking->effort, &arena);
    if (answer.bounds.outcome == OUTCOME_SOLVED) {
        hint->moves_left = answer.bounds.cost;
        if (answer.plan.count < optimum)
            prove_openings(ranking, move, answer.plan);
    }
    arena_release_all(&arena);
}

/* ---- Idle cars ---- */

/* Lists the moves, of cars that the job does not name, after which the start's plan still works.
 * Returns how many there are. */
static size_t list_idle(Ranking *ranking)
{
    const Garage *garage = ranking->state->garage;
    GarageHints *hints = ranking->hints;
    const uint32_t *named = garage->final ? garage->final : garage->wanted;
    for (size_t i = 0; i < (garage->final ? garage->spot_count : garage->wanted_count); i++)
        if (named[i] != GARAGE_ANY)
            ranking->is_named[named[i]] = true;
    size_t count = 0;
    for (GarageHint *hint = hints->hints; hint < hints->hints + hints->count; hint++)
        if (!ranking->is_named[garage->initial[hint->move.from]] &&
            works_after(ranking, hint->move, hints->start.plan))
            ranking->idle[count++] = hint;
    return count;
}

/* Moving such a car cannot help more than removing it. So if the garage is no easier without all
 * of these, one search shows that none of their moves gains anything. */
static bool gain_nothing(Ranking *ranking, GarageHint **idle, size_t count)
{
    Garage without = *ranking->state->garage;
    garage_restart(ranking->state);
    for (size_t i = 0; i < count; i++)
        ranking->state->spots[idle[i]->move.from] = GARAGE_EMPTY;
    without.initial = ranking->state->spots;
    const GaragePlan *plan = &ranking->hints->start.plan;
    Arena arena = {.budget = ranking->effort->budget};
    const GarageOptions options = {.known = plan};
    const Bounds bounds = garage_solve(&without, options, ranking->effort, &arena).bounds;
    arena_release_all(&arena);
    return (size_t)bounds.lower_bound == plan->count;
}

/* NOLINTNEXTLINE(misc-no-recursion): halves at most GARAGE_MAX_HINTS */
static void prove_idle(Ranking *ranking, GarageHint **idle, size_t count)
{
    if (count < FEWEST_IN_GROUP || ranking->effort->halt != HALT_NONE)
        return;
    if (gain_nothing(ranking, idle, count)) {
        for (size_t i = 0; i < count; i++)
            idle[i]->moves_left = (int)ranking->hints->start.plan.count;
    } else if (idle[0]->move.from != idle[count - 1]->move.from) {
        prove_idle(ranking, idle, count / 2);
        prove_idle(ranking, idle + count / 2, count - count / 2);
    }
}

/* ---- All the moves ---- */

static void rank(GarageState *state, GarageHints *hints, Effort *effort, Arena *scratch)
{
    const GaragePlan plan = hints->start.plan;
    const uint64_t spot_count = state->garage->spot_count;
    Ranking ranking = {hints,
                       state,
                       effort,
                       {.moves = arena_take(scratch, plan.count + 1, sizeof *plan.moves)},
                       arena_take(scratch, spot_count, sizeof(bool)),
                       arena_take_zeroed(scratch, state->garage->kind_count, sizeof(bool)),
                       arena_take(scratch, hints->count, sizeof(GarageHint *))};
    if (scratch->failed) {
        effort_halt(effort, HALT_MEMORY);
        return;
    }
    if (plan.count > 0)
        prove_openings(&ranking, plan.moves[0], (GaragePlan){plan.moves + 1, plan.count - 1});
    prove_idle(&ranking, ranking.idle, list_idle(&ranking));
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
