/* Keeps the solver's clauses, and finds what they and the precedences force. */
#include "puzzles/lot/sat/state.h"

#include "search/compiler.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

enum { ALWAYS_KEPT_GLUE = 2, GLUE_CLASSES = 64, FORGOTTEN_PERCENT = 75 };

/* Moves a full list to the end of all the watches, with twice the room. */
static bool enlarge(Cdcl *cdcl, WatchList *list)
{
    const size_t room = 2 * list->room + 4, needed = cdcl->watch_count + room;
    if (needed > cdcl->watch_room) {
        if (needed > BY_BINARY || !ARENA_RESIZE(&cdcl->arena, cdcl->watches, 2 * needed))
            return effort_halt(cdcl->effort, HALT_MEMORY);
        cdcl->watch_room = 2 * needed;
    }
    memcpy(&cdcl->watches[cdcl->watch_count], &cdcl->watches[list->first],
           list->count * sizeof(Watch));
    list->first = cdcl->watch_count;
    list->room = room;
    cdcl->watch_count = needed;
    return true;
}

static inline void watch(Cdcl *cdcl, Literal literal, Watch added)
{
    WatchList *list = &cdcl->watch_lists[literal];
    if (!UNLIKELY(list->count == list->room) || enlarge(cdcl, list))
        cdcl->watches[list->first + list->count++] = added;
}

Reason cdcl_attach(Cdcl *cdcl, Literals clause, int glue)
{
    const Literal *literals = clause.literals;
    const Reason start = clause.count == 2 ? BY_BINARY : cdcl->clause_end;
    if (clause.count > 2) {
        const size_t end = start + CLAUSE_HEADER + clause.count;
        if (end > cdcl->clause_room) {
            if (end > BY_BINARY || !ARENA_RESIZE(&cdcl->arena, cdcl->clauses, 2 * end))
                return effort_halt(cdcl->effort, HALT_MEMORY);
            cdcl->clause_room = 2 * end;
        }
        *clause_at(cdcl, start) = (Clause){clause.count, 2, MIN(glue, GLUE_CLASSES - 1), 1};
        memcpy(clause_at(cdcl, start)->literals, literals, clause.count * sizeof *literals);
        cdcl->clause_end = end;
    }
    watch(cdcl, literals[0], (Watch){literals[1], start});
    watch(cdcl, literals[1], (Watch){literals[0], start});
    return clause.count == 2 ? BY_BINARY + literals[1] : start;
}

static bool may_forget(const Clause *clause)
{
    return clause->glue > ALWAYS_KEPT_GLUE && clause->life == 0;
}

/* How many clauses of each glue to forget: most of those that may go, the highest glues first. */
static void choose_forgotten(const Cdcl *cdcl, size_t *forgotten)
{
    size_t left = 0;
    for (size_t at = FIRST_CLAUSE; at < cdcl->clause_end;
         at += CLAUSE_HEADER + clause_at(cdcl, at)->size) {
        forgotten[clause_at(cdcl, at)->glue] += may_forget(clause_at(cdcl, at));
        left += may_forget(clause_at(cdcl, at));
    }
    left = left * FORGOTTEN_PERCENT / 100;
    for (int glue = GLUE_CLASSES; glue-- > 0; left -= forgotten[glue])
        forgotten[glue] = MIN(forgotten[glue], left);
}

static void unwatch_all_but_binaries(Cdcl *cdcl)
{
    for (Literal literal = 0; literal < 2 * cdcl->variable_count; literal++) {
        WatchList *list = &cdcl->watch_lists[literal];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < list->count; i++) {
            const Watch old = cdcl->watches[list->first + i];
            if (old.clause == BY_BINARY && cdcl->values[old.blocker] <= 0)
                cdcl->watches[list->first + kept++] = old;
        }
        list->count = kept;
    }
}

/* Copies the literals that are not yet false to `learned`. False if the clause is already true. */
static bool simplify(Cdcl *cdcl, Literals clause)
{
    cdcl->learned.count = 0;
    for (size_t i = 0; i < clause.count; i++) {
        if (cdcl->values[clause.literals[i]] > 0)
            return false;
        if (cdcl->values[clause.literals[i]] == 0)
            push(&cdcl->learned, clause.literals[i]);
    }
    return true;
}

void cdcl_reduce(Cdcl *cdcl)
{
    size_t forgotten[GLUE_CLASSES] = {0};
    choose_forgotten(cdcl, forgotten);
    unwatch_all_but_binaries(cdcl);
    const size_t end = cdcl->clause_end;
    cdcl->ticks += end + 4 * cdcl->variable_count;
    cdcl->clause_end = FIRST_CLAUSE;
    for (size_t at = FIRST_CLAUSE; at < end && count_ticks(cdcl);) {
        const Clause old = *clause_at(cdcl, at);
        const Literals literals = {clause_at(cdcl, at)->literals, old.size};
        at += CLAUSE_HEADER + old.size;
        if (may_forget(&old) && forgotten[old.glue] > 0) {
            forgotten[old.glue]--;
        } else if (simplify(cdcl, literals)) {
            assert(cdcl->learned.count >= 2);
            const Reason kept = cdcl_attach(
                cdcl, (Literals){cdcl->learned.literals, cdcl->learned.count}, old.glue);
            if (kept < BY_BINARY)
                clause_at(cdcl, kept)->life = MAX(old.life, 1) - 1;
        }
    }
}

/* Where the clause has a literal that is not false, besides its first two; or else 0. */
static inline uint32_t find_watchable(const int8_t *values, const Clause *clause)
{
    for (uint32_t i = clause->resume; i < clause->size; i++)
        if (values[clause->literals[i]] >= 0)
            return i;
    for (uint32_t i = 2; i < clause->resume; i++)
        if (values[clause->literals[i]] >= 0)
            return i;
    return 0;
}

static bool conflict(Cdcl *cdcl, const Literal *literals, size_t count)
{
    memcpy(cdcl->reasons.literals, literals, count * sizeof *literals);
    cdcl->reasons.count = count;
    return false;
}

/* Its watches are read soon. Waiting for memory is much of the solver's time. */
static inline void imply(Cdcl *cdcl, Literal literal, Reason reason)
{
    assign(cdcl, literal, reason);
    __builtin_prefetch(&cdcl->watches[cdcl->watch_lists[negated(literal)].first]);
}

/* A bit for each of up to 64 watches whose blocker is not true. Their clauses are prefetched. It
 * tests by arithmetic, as a comparison becomes a branch that is often mispredicted. */
static inline uint64_t find_unblocked(const Cdcl *cdcl, const Watch *watches, uint32_t count)
{
    uint64_t unblocked = 0;
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t is_unblocked = (uint32_t)(cdcl->values[watches[i].blocker] - 1) >> 31;
        unblocked = 2 * unblocked + is_unblocked;
        __builtin_prefetch(clause_at(cdcl, watches[i].clause * is_unblocked % BY_BINARY));
    }
    return unblocked;
}

typedef enum { WATCH_STAYS, WATCH_MOVED, WATCH_CONFLICTS } Visit;

static inline Visit visit(Cdcl *cdcl, Literal turned, Watch *seen)
{
    const int8_t *values = cdcl->values;
    if (values[seen->blocker] > 0)
        return WATCH_STAYS;
    if (seen->clause == BY_BINARY) {
        if (values[seen->blocker] < 0) {
            conflict(cdcl, (Literal[]){turned, seen->blocker}, 2);
            return WATCH_CONFLICTS;
        }
        imply(cdcl, seen->blocker, BY_BINARY + turned);
        return WATCH_STAYS;
    }
    cdcl->ticks += 6;
    Clause *clause = clause_at(cdcl, seen->clause);
    Literal *literals = clause->literals;
    const Literal other = seen->blocker = literals[0] ^ literals[1] ^ turned;
    if (values[other] > 0)
        return WATCH_STAYS;
    const uint32_t found = find_watchable(values, clause);
    literals[0] = other;
    literals[1] = turned;
    if (found) {
        clause->resume = found;
        literals[1] = literals[found];
        literals[found] = turned;
        watch(cdcl, literals[1], (Watch){other, seen->clause});
        return WATCH_MOVED;
    }
    if (values[other] < 0) {
        clause->life = 2;
        conflict(cdcl, literals, clause->size);
        return WATCH_CONFLICTS;
    }
    imply(cdcl, other, seen->clause);
    return WATCH_STAYS;
}

/* Visits the clauses that watch a literal that has turned false. It takes them 64 at a time from
 * the end of the list, so that the last watch has been seen when it fills the place of another. */
static inline bool visit_watches(Cdcl *cdcl, Literal turned)
{
    WatchList *list = &cdcl->watch_lists[turned];
    bool is_consistent = true;
    cdcl->ticks += 6 + list->count / 2;
    for (uint32_t left = list->count; left > 0 && is_consistent;) {
        const uint32_t count = MIN(left, WORD_BITS);
        left -= count;
        const uint32_t first = list->first + left;
        uint64_t moved = 0; /* in reverse, so that the last place is filled first */
        FOR_EACH_BIT (i, find_unblocked(cdcl, &cdcl->watches[first], count)) {
            const Visit outcome = visit(cdcl, turned, &cdcl->watches[first + i]);
            moved |= (uint64_t)(outcome == WATCH_MOVED) << (WORD_BITS - 1 - i);
            if (outcome == WATCH_CONFLICTS) {
                is_consistent = false;
                break;
            }
        }
        FOR_EACH_BIT (i, moved)
            cdcl->watches[first + WORD_BITS - 1 - i] = cdcl->watches[list->first + --list->count];
    }
    return is_consistent;
}

/* A precedence that has a literal of its own needs no more explaining. */
static void explain_part(Cdcl *cdcl, Precedence part)
{
    if (part.earlier == part.later)
        return;
    const Literal literal = relation_of(cdcl, part)->literal;
    if (!literal)
        cdcl_explain(cdcl, part);
    else if (variable_of(cdcl, literal)->level > 0)
        push(&cdcl->reasons, negated(literal));
}

void cdcl_explain(Cdcl *cdcl, Precedence precedence)
{
    const Precedence via = relation_of(cdcl, precedence)->via;
    explain_part(cdcl, (Precedence){precedence.earlier, via.earlier});
    explain_part(cdcl, via);
    explain_part(cdcl, (Precedence){via.later, precedence.later});
}

bool cdcl_order(Cdcl *cdcl, Precedence added)
{
    Closure *closure = &cdcl->closure;
    const size_t first = closure->count;
    closure_add(closure, added);
    cdcl->ticks += 8 + 4 * (closure->count - first);
    for (size_t i = first; i < closure->count; i++) {
        Relation *relation = relation_of(cdcl, closure->known[i]);
        relation->via = added;
        if (!relation->literal || cdcl->values[relation->literal] > 0)
            continue;
        if (cdcl->values[relation->literal] < 0) {
            conflict(cdcl, &relation->literal, 1);
            cdcl_explain(cdcl, closure->known[i]);
            return false;
        }
        assign(cdcl, relation->literal, BY_PRECEDENCE);
    }
    return true;
}

/* The clauses go first, as they are the cheaper. */
bool cdcl_propagate(Cdcl *cdcl)
{
    const Stack *trail = &cdcl->trail;
    while (cdcl->ordered < trail->count) {
        while (cdcl->propagated < trail->count)
            if (!visit_watches(cdcl, negated(trail->literals[cdcl->propagated++])))
                return false;
        const Precedence meaning = meaning_of(cdcl, trail->literals[cdcl->ordered++]);
        if (meaning.earlier != meaning.later && !closure_has(&cdcl->closure, meaning) &&
            !cdcl_order(cdcl, meaning))
            return false;
    }
    return true;
}
