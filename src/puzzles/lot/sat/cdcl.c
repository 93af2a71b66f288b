/* Decides a variable, propagates, and at each conflict learns a clause and jumps back. */
#include "puzzles/lot/sat/cdcl.h"

#include "puzzles/lot/sat/state.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

enum {
    FIRST_VARIABLE_ROOM = 1024,
    /* Each level of a minimization may hold a path through all the events. */
    EXPLANATION_ROOM = 32 * MAX_EVENTS,
    /* In conflicts. */
    SHORTEST_RESTART = 50,
    FIRST_REDUCTION = 2000,
    REDUCTION_GROWTH = 30,
    MOST_VIVIFIED_GLUE = 4,
};

static bool is_halted(const Cdcl *cdcl)
{
    return cdcl->effort->halt != HALT_NONE;
}

static bool make_room(Cdcl *cdcl, size_t room)
{
    Arena *arena = &cdcl->arena;
    if (!(ARENA_RESIZE(arena, cdcl->variables, room) &&
          ARENA_RESIZE(arena, cdcl->values, 2 * room) &&
          ARENA_RESIZE(arena, cdcl->watch_lists, 2 * room) &&
          ARENA_RESIZE(arena, cdcl->levels, room + 1) &&
          ARENA_RESIZE(arena, cdcl->trail.literals, room) &&
          ARENA_RESIZE(arena, cdcl->learned.literals, room) &&
          ARENA_RESIZE(arena, cdcl->marked.literals, room) &&
          ARENA_RESIZE(arena, cdcl->core.literals, room) &&
          ARENA_RESIZE(arena, cdcl->reasons.literals, room + EXPLANATION_ROOM) &&
          ARENA_RESIZE(arena, cdcl->activities, room) && ARENA_RESIZE(arena, cdcl->heap, room) &&
          ARENA_RESIZE(arena, cdcl->heap_slots, room)))
        return effort_halt(cdcl->effort, HALT_MEMORY);
    cdcl->variable_room = room;
    return true;
}

Literal cdcl_variable(Cdcl *cdcl)
{
    const size_t v = cdcl->variable_count;
    if (v == cdcl->variable_room && !make_room(cdcl, MAX(2 * v, FIRST_VARIABLE_ROOM)))
        return NEVER;
    cdcl->variable_count++;
    cdcl->variables[v] = (Variable){0};
    cdcl->values[2 * v] = cdcl->values[2 * v + 1] = 0;
    cdcl->watch_lists[2 * v] = cdcl->watch_lists[2 * v + 1] = (WatchList){0};
    cdcl->levels[v].stamp = cdcl->levels[v + 1].stamp = 0;
    cdcl->activities[v] = 0;
    cdcl->heap_slots[v] = 0;
    if (v > 0)
        heap_raise(cdcl, v);
    cdcl->effort->work += 4;
    return 2 * v;
}

Cdcl *cdcl_open(size_t event_room, Effort *effort)
{
    Cdcl *cdcl = EFFORT_NEW_STATE(effort, Cdcl);
    if (!cdcl)
        return NULL;
    cdcl->effort = effort;
    cdcl->bump = 1;
    cdcl->clause_end = cdcl->first_new_clause = FIRST_CLAUSE;
    cdcl->next_reduction = FIRST_REDUCTION;
    cdcl->watches = arena_take(&cdcl->arena, 1, sizeof(Watch));
    cdcl->clauses = arena_take(&cdcl->arena, 1, sizeof(Clause));
    cdcl->relations = arena_take_zeroed(&cdcl->arena, event_room, sizeof *cdcl->relations);
    cdcl->closure.known = arena_take(&cdcl->arena, event_room * event_room / 2, sizeof(Precedence));
    effort->work += (sizeof *cdcl + event_room * sizeof *cdcl->relations) / 256;
    /* Variable 0 is never used, so that 0 can mean no literal. */
    if (!cdcl->arena.failed && cdcl_variable(cdcl) != NEVER) {
        assign(cdcl, cdcl_variable(cdcl), BY_CHOICE);
        return cdcl;
    }
    effort_halt(effort, HALT_MEMORY);
    cdcl_close(cdcl);
    return NULL;
}

void cdcl_close(Cdcl *cdcl)
{
    if (!cdcl)
        return;
    arena_release_all(&cdcl->arena);
}

static void backtrack(Cdcl *cdcl, uint32_t level)
{
    if (cdcl->level <= level)
        return;
    const Level *kept = &cdcl->levels[level];
    while (cdcl->trail.count > kept->trail) {
        const Literal literal = cdcl->trail.literals[--cdcl->trail.count];
        cdcl->values[literal] = cdcl->values[negated(literal)] = 0;
        variable_of(cdcl, literal)->was_true = literal % 2 == 0;
        if (!cdcl->heap_slots[literal / 2])
            heap_raise(cdcl, literal / 2);
    }
    closure_undo(&cdcl->closure, kept->precedences);
    cdcl->propagated = cdcl->ordered = kept->trail;
    cdcl->level = level;
    cdcl->is_in_conflict = false;
    if (level < ASSUMPTION_LEVEL)
        cdcl->assumed = 0;
}

static void add_learned(Cdcl *cdcl, int glue)
{
    const Literals clause = {cdcl->learned.literals, cdcl->learned.count};
    const Reason reason = clause.count > 1 ? cdcl_attach(cdcl, clause, glue) : BY_CHOICE;
    if (clause.count == 0)
        cdcl->is_refuted = true;
    else if (clause.count == 1 || glue > 0)
        assign(cdcl, clause.literals[0], reason);
}

void cdcl_add(Cdcl *cdcl, Literals clause)
{
    if (!effort_spend(cdcl->effort, 4 + clause.count))
        return;
    backtrack(cdcl, 0);
    Stack *kept = &cdcl->learned;
    kept->count = 0;
    for (size_t i = 0; i < clause.count; i++) {
        const Literal literal = clause.literals[i];
        size_t same = 0;
        while (same < kept->count && kept->literals[same] / 2 != literal / 2)
            same++;
        if (cdcl->values[literal] > 0 || (same < kept->count && kept->literals[same] != literal))
            return;
        if (cdcl->values[literal] == 0 && same == kept->count)
            push(kept, literal);
    }
    add_learned(cdcl, 0);
}

static void relate(Cdcl *cdcl, Precedence precedence, Literal literal)
{
    cdcl->relations[precedence.earlier][precedence.later].literal = literal;
    cdcl->relations[precedence.later][precedence.earlier].literal = negated(literal);
}

int cdcl_event(Cdcl *cdcl, int previous)
{
    assert(cdcl->closure.event_count < MAX_EVENTS);
    backtrack(cdcl, 0);
    const int event = closure_add_event(&cdcl->closure);
    if (previous != NO_EVENT) {
        relate(cdcl, (Precedence){previous, event}, ALWAYS);
        cdcl_order(cdcl, (Precedence){previous, event});
    }
    return event;
}

Literal cdcl_before(Cdcl *cdcl, int event, int other)
{
    const Precedence precedence = {event, other};
    if (relation_of(cdcl, precedence)->literal)
        return relation_of(cdcl, precedence)->literal;
    backtrack(cdcl, 0);
    if (closure_has(&cdcl->closure, precedence))
        return ALWAYS;
    if (closure_has(&cdcl->closure, (Precedence){other, event}))
        return NEVER;
    const Literal literal = cdcl_variable(cdcl);
    if (literal != NEVER) {
        variable_of(cdcl, literal)->meaning = precedence;
        relate(cdcl, precedence, literal);
    }
    return literal;
}

void cdcl_assume(Cdcl *cdcl, Literals assumptions)
{
    backtrack(cdcl, 0);
    cdcl->assumptions = assumptions;
}

void cdcl_shuffle(Cdcl *cdcl, Random *random)
{
    backtrack(cdcl, 0);
    cdcl->heap_count = 0;
    cdcl->bump = 1;
    for (uint32_t v = 1; v < cdcl->variable_count; v++) {
        cdcl->heap_slots[v] = 0;
        cdcl->activities[v] = (float)random_below(random, 1024) / 1024;
        cdcl->variables[v].was_true = random_below(random, 2);
        heap_raise(cdcl, v);
    }
    cdcl->effort->work += 2 * cdcl->variable_count;
}

void cdcl_prefer(Cdcl *cdcl, Literal literal)
{
    backtrack(cdcl, 0);
    variable_of(cdcl, literal)->was_true = literal % 2 == 0;
    cdcl->ticks++;
}

static uint32_t heap_pop(Cdcl *cdcl)
{
    uint32_t *heap = cdcl->heap, slot = 1;
    const float *activities = cdcl->activities;
    const uint32_t top = heap[1], last = heap[cdcl->heap_count--];
    for (uint32_t child = 2; child <= cdcl->heap_count; child = 2 * slot) {
        child += child < cdcl->heap_count && activities[heap[child + 1]] > activities[heap[child]];
        if (activities[heap[child]] <= activities[last])
            break;
        heap[slot] = heap[child];
        cdcl->heap_slots[heap[slot]] = slot;
        slot = child;
    }
    heap[slot] = last;
    cdcl->heap_slots[last] = slot;
    cdcl->heap_slots[top] = 0;
    cdcl->ticks += 16;
    return top;
}

static void begin_level(Cdcl *cdcl)
{
    cdcl->levels[cdcl->level].trail = cdcl->trail.count;
    cdcl->levels[cdcl->level++].precedences = cdcl->closure.count;
}

/* Gives the most active variable the value that it last had. False if all have values. */
static bool decide(Cdcl *cdcl)
{
    if (cdcl->trail.count + 1 == cdcl->variable_count)
        return false;
    Literal literal = ALWAYS;
    while (cdcl->values[literal])
        literal = 2 * heap_pop(cdcl);
    begin_level(cdcl);
    assign(cdcl, literal + !variable_of(cdcl, literal)->was_true, BY_CHOICE);
    return true;
}

/* Restarts when the learned clauses have lately been worse than usual. */
static void learn(Cdcl *cdcl)
{
    const int glue = cdcl_analyze(cdcl);
    const Stack *learned = &cdcl->learned;
    backtrack(cdcl, learned->count > 1 ? variable_of(cdcl, learned->literals[1])->level : 0);
    add_learned(cdcl, glue);
    cdcl->conflicts++;
    cdcl->recent_glue += (((int64_t)glue << 16) - cdcl->recent_glue) / 32;
    cdcl->usual_glue +=
        (((int64_t)glue << 16) - cdcl->usual_glue) / (int64_t)MIN(cdcl->conflicts, 4096);
    if (cdcl->conflicts >= cdcl->next_reduction) {
        backtrack(cdcl, 0);
    } else if (cdcl->conflicts >= cdcl->next_restart &&
               cdcl->recent_glue * 10 > cdcl->usual_glue * 11) {
        cdcl->next_restart = cdcl->conflicts + SHORTEST_RESTART;
        backtrack(cdcl, ASSUMPTION_LEVEL);
    }
}

/* False if it is already false, which is then the conflict. */
static bool assume(Cdcl *cdcl, Literal assumption)
{
    if (cdcl->values[assumption] == 0)
        assign(cdcl, assumption, BY_CHOICE);
    if (cdcl->values[assumption] > 0)
        return true;
    push(&cdcl->core, assumption);
    cdcl->reasons.count = 0;
    push(&cdcl->reasons, assumption);
    return false;
}

static Verdict fail(Cdcl *cdcl)
{
    cdcl_find_core(cdcl);
    backtrack(cdcl, 0);
    return UNSATISFIABLE;
}

/* Assumes that a clause's literals are false, the most active first, until that fails, as it must
 * by the last. If the core is smaller than the clause, its negation is a better clause. */
static void vivify(Cdcl *cdcl, Clause *clause)
{
    Literal *literals = cdcl->learned.literals;
    const float *activities = cdcl->activities;
    for (size_t i = 0; i < clause->size; i++) {
        const Literal literal = clause->literals[i];
        if (cdcl->values[literal] > 0)
            return;
        size_t slot = i;
        for (; slot > 0 && activities[literals[slot - 1] / 2] < activities[literal / 2]; slot--)
            literals[slot] = literals[slot - 1];
        literals[slot] = literal;
    }
    begin_level(cdcl);
    for (size_t i = 0; i < clause->size; i++)
        if (!assume(cdcl, negated(literals[i])) || !cdcl_propagate(cdcl))
            break;
    fail(cdcl);
    const size_t size = cdcl->core.count;
    for (size_t i = 0; i < size; i++)
        literals[i] = negated(cdcl->core.literals[--cdcl->core.count]);
    if (size == clause->size || is_halted(cdcl))
        return;
    clause->literals[clause->size - 1] = ALWAYS; /* so that the reduction drops it */
    if (size > 1) {
        cdcl_attach(cdcl, (Literals){literals, size}, MIN(clause->glue, (int)size - 1));
    } else {
        assign(cdcl, literals[0], BY_CHOICE);
        cdcl->is_refuted = !cdcl_propagate(cdcl);
    }
}

/* Shortens the best of the new clauses, and forgets the worst of all. With events to keep in order,
 * shortening costs more than it saves. */
static void tidy_clauses(Cdcl *cdcl)
{
    const size_t end = cdcl->closure.event_count == 0 ? cdcl->clause_end : 0;
    for (size_t at = cdcl->first_new_clause; at < end && !cdcl->is_refuted && count_ticks(cdcl);
         at += CLAUSE_HEADER + clause_at(cdcl, at)->size)
        if (clause_at(cdcl, at)->glue > 0 && clause_at(cdcl, at)->glue <= MOST_VIVIFIED_GLUE)
            vivify(cdcl, clause_at(cdcl, at));
    if (!cdcl->is_refuted && !is_halted(cdcl))
        cdcl_reduce(cdcl);
    cdcl->first_new_clause = cdcl->clause_end;
    cdcl->next_reduction =
        cdcl->conflicts + FIRST_REDUCTION + REDUCTION_GROWTH * ++cdcl->reductions;
}

/* What comes next once all is propagated and nothing conflicts. */
static Verdict advance(Cdcl *cdcl)
{
    if (cdcl->level == 0) {
        if (cdcl->conflicts >= cdcl->next_reduction)
            tidy_clauses(cdcl);
        else
            begin_level(cdcl);
        return UNDECIDED;
    }
    if (cdcl->assumed == cdcl->assumptions.count)
        return decide(cdcl) ? UNDECIDED : SATISFIABLE;
    return assume(cdcl, cdcl->assumptions.literals[cdcl->assumed++]) ? UNDECIDED : fail(cdcl);
}

Verdict cdcl_solve(Cdcl *cdcl, uint64_t work)
{
    Effort *effort = cdcl->effort;
    const uint64_t began = effort->work;
    cdcl->core.count = 0;
    Verdict verdict = UNDECIDED;
    while (verdict == UNDECIDED && !is_halted(cdcl)) {
        if (cdcl->is_refuted)
            verdict = UNSATISFIABLE;
        else if (cdcl->is_in_conflict)
            learn(cdcl);
        else if (cdcl_propagate(cdcl))
            verdict = advance(cdcl);
        else if (cdcl->level == 0)
            cdcl->is_refuted = true;
        else if (cdcl->level == ASSUMPTION_LEVEL)
            verdict = fail(cdcl);
        else
            cdcl->is_in_conflict = true;
        count_ticks(cdcl);
        if (cdcl->is_in_conflict && effort->work - began >= work)
            break;
    }
    return is_halted(cdcl) ? UNDECIDED : verdict;
}

bool cdcl_is_true(const Cdcl *cdcl, Literal literal)
{
    return cdcl->values[literal] > 0;
}

int cdcl_rank(const Cdcl *cdcl, int event)
{
    return closure_rank(&cdcl->closure, event);
}

bool cdcl_is_in_core(const Cdcl *cdcl, Literal assumption)
{
    for (size_t i = 0; i < cdcl->core.count; i++)
        if (cdcl->core.literals[i] == assumption)
            return true;
    return false;
}
