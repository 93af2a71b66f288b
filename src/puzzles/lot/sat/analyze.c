/* Works back from a conflict through the reasons of its literals, to a clause worth learning. */
#include "puzzles/lot/sat/state.h"

#include <sys/param.h>

enum { DEEPEST_MINIMIZATION = 30, LONG_LIVED_GLUE = 6 };

static const float BUMP_GROWTH = 1.07F, LARGEST_BUMP = 1e20F;

/* The false literals that forced a variable. They may be pushed on `reasons`. */
static Literals reason_for(Cdcl *cdcl, Literal literal)
{
    const Reason reason = variable_of(cdcl, literal)->reason;
    const size_t first = cdcl->reasons.count;
    cdcl->ticks += 8;
    if (reason == BY_PRECEDENCE) {
        cdcl_explain(cdcl, meaning_of(cdcl, literal ^ (cdcl->values[literal] < 0)));
    } else if (reason >= BY_BINARY) {
        push(&cdcl->reasons, reason - BY_BINARY);
    } else if (reason != BY_CHOICE) {
        const Clause *clause = clause_at(cdcl, reason);
        cdcl->ticks += clause->size;
        return (Literals){clause->literals + 1, clause->size - 1};
    }
    return (Literals){cdcl->reasons.literals + first, cdcl->reasons.count - first};
}

static void mark(Cdcl *cdcl, Literal literal, Mark kind)
{
    variable_of(cdcl, literal)->mark = kind;
    push(&cdcl->marked, literal);
}

static void unmark_all(Cdcl *cdcl)
{
    while (cdcl->marked.count > 0)
        variable_of(cdcl, cdcl->marked.literals[--cdcl->marked.count])->mark = UNMARKED;
}

/* Counts the levels of some literals, and leaves them with the current stamp. */
static int count_levels(Cdcl *cdcl, const Literal *literals, size_t count)
{
    int levels = 0;
    cdcl->stamp++;
    for (size_t i = 0; i < count; i++) {
        Level *level = &cdcl->levels[variable_of(cdcl, literals[i])->level];
        levels += level->stamp != cdcl->stamp;
        level->stamp = cdcl->stamp;
    }
    return levels;
}

static void note_use(Cdcl *cdcl, Reason reason)
{
    if (reason < FIRST_CLAUSE || reason >= BY_BINARY)
        return;
    Clause *clause = clause_at(cdcl, reason);
    if (clause->glue > 0) {
        const int glue = count_levels(cdcl, clause->literals, clause->size);
        clause->glue = MIN(clause->glue, glue);
        clause->life = clause->glue <= LONG_LIVED_GLUE ? 2 : 1;
    }
}

static void bump(Cdcl *cdcl, Literal literal)
{
    cdcl->activities[literal / 2] += cdcl->bump;
    if (cdcl->heap_slots[literal / 2])
        heap_raise(cdcl, literal / 2);
    cdcl->ticks += 6;
}

/* Later conflicts count for more. Tiny activities become zero, since denormal floats are slow. */
static void grow_bump(Cdcl *cdcl)
{
    cdcl->bump *= BUMP_GROWTH;
    if (cdcl->bump < LARGEST_BUMP)
        return;
    cdcl->bump /= LARGEST_BUMP;
    for (size_t v = 0; v < cdcl->variable_count; v++)
        cdcl->activities[v] = cdcl->activities[v] < 1e-15F ? 0 : cdcl->activities[v] / LARGEST_BUMP;
}

/* Resolves until one literal of the last level is left: the first unique implication point. */
static void resolve(Cdcl *cdcl)
{
    Literals next = {cdcl->reasons.literals, cdcl->reasons.count};
    const Literal *latest = cdcl->trail.literals + cdcl->trail.count;
    cdcl->learned.count = 1;
    for (int unresolved = 0;;) {
        for (size_t i = 0; i < next.count; i++) {
            const Literal literal = next.literals[i];
            const Variable *variable = variable_of(cdcl, literal);
            if (variable->mark || variable->level == 0)
                continue;
            mark(cdcl, literal, IN_CLAUSE);
            bump(cdcl, literal);
            if (variable->level == cdcl->level)
                unresolved++;
            else
                push(&cdcl->learned, literal);
        }
        do
            latest--;
        while (!variable_of(cdcl, *latest)->mark);
        cdcl->reasons.count = 0;
        if (--unresolved == 0)
            break;
        next = reason_for(cdcl, *latest);
        note_use(cdcl, variable_of(cdcl, *latest)->reason);
    }
    cdcl->learned.literals[0] = negated(*latest);
}

/* Whether a literal is false whenever the learned clause's others are. */
static bool is_redundant(Cdcl *cdcl, Literal literal, int depth)
{
    const Variable *variable = variable_of(cdcl, literal);
    if (variable->level == 0 || (depth > 0 && variable->mark))
        return variable->mark != NEEDED;
    if (variable->reason == BY_CHOICE || cdcl->levels[variable->level].stamp != cdcl->stamp ||
        depth == DEEPEST_MINIMIZATION)
        return false;
    const size_t pushed = cdcl->reasons.count;
    const Literals reason = reason_for(cdcl, literal);
    bool follows = true;
    for (size_t i = 0; i < reason.count && follows; i++)
        follows = is_redundant(cdcl, reason.literals[i], depth + 1);
    cdcl->reasons.count = pushed;
    if (depth > 0)
        mark(cdcl, literal, follows ? REDUNDANT : NEEDED);
    return follows;
}

int cdcl_analyze(Cdcl *cdcl)
{
    resolve(cdcl);
    Literal *literals = cdcl->learned.literals;
    count_levels(cdcl, literals + 1, cdcl->learned.count - 1);
    size_t kept = 1;
    for (size_t i = 1; i < cdcl->learned.count; i++) {
        const Literal literal = literals[i];
        if (is_redundant(cdcl, literal, 0))
            continue;
        literals[kept] = literal;
        if (variable_of(cdcl, literal)->level > variable_of(cdcl, literals[1])->level) {
            literals[kept] = literals[1];
            literals[1] = literal;
        }
        kept++;
    }
    cdcl->learned.count = kept;
    unmark_all(cdcl);
    grow_bump(cdcl);
    return count_levels(cdcl, literals, kept);
}

void cdcl_find_core(Cdcl *cdcl)
{
    Literals next = {cdcl->reasons.literals, cdcl->reasons.count};
    for (size_t at = cdcl->trail.count; at-- > cdcl->levels[0].trail;) {
        for (size_t i = 0; i < next.count; i++)
            if (!variable_of(cdcl, next.literals[i])->mark)
                mark(cdcl, next.literals[i], IN_CLAUSE);
        const Literal literal = cdcl->trail.literals[at];
        const Variable *variable = variable_of(cdcl, literal);
        cdcl->reasons.count = 0;
        next = variable->mark ? reason_for(cdcl, literal) : (Literals){0};
        if (variable->mark && variable->reason == BY_CHOICE)
            push(&cdcl->core, literal);
    }
    unmark_all(cdcl);
}
