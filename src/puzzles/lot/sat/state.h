/* The inside of the SAT solver, for the three files that make it: cdcl.c decides and restarts,
 * propagate.c draws the consequences, and analyze.c learns from a conflict. */
#pragma once

#include "puzzles/lot/sat/literal.h"
#include "puzzles/lot/sat/precedence.h"
#include "search/arena.h"
#include "search/effort.h"

/* Level 0 holds what is always true, and level 1 all the assumptions. Decisions come after. */
enum { ASSUMPTION_LEVEL = 1 };

/* Why a literal is true: one of these, or BY_BINARY plus the clause's other literal, or else where
 * a longer clause starts in `clauses`. That clause has the literal first. */
typedef uint32_t Reason;
enum { BY_CHOICE, BY_PRECEDENCE, FIRST_CLAUSE, BY_BINARY = 1 << 30 };

typedef struct {
    uint32_t size;
    uint32_t resume; /* where the last search for a literal to watch ended */
    uint16_t glue;   /* how many levels its literals span at the least; 0 if it was given */
    uint16_t life;   /* how many more reductions it is spared */
    Literal literals[];
} Clause;

enum { CLAUSE_HEADER = sizeof(Clause) / sizeof(Literal) };

/* A clause is looked at only when one of its first two literals turns false. */
typedef struct {
    Literal blocker; /* another of its literals: if that is true, there is nothing to do */
    Reason clause;   /* a binary clause is just BY_BINARY, as the blocker is all the rest */
} Watch;

typedef struct {
    uint32_t first, count, room; /* in `watches` */
} WatchList;

typedef enum { UNMARKED, IN_CLAUSE, REDUNDANT, NEEDED } Mark;

typedef struct {
    uint32_t level;
    Reason reason;
    Precedence meaning; /* all zero unless it orders two events */
    uint8_t mark;
    bool was_true;
} Variable;

typedef struct {
    uint32_t trail, precedences; /* their counts when the next level began */
    uint64_t stamp;
} Level;

typedef struct {
    Literal literal; /* for this precedence, if it has one */
    Precedence via;  /* while it holds: the one from which it followed */
} Relation;

typedef struct {
    Literal *literals;
    size_t count;
} Stack;

typedef struct Cdcl {
    Effort *effort;
    Arena arena;
    uint64_t ticks; /* work that is not yet counted */

    /* These arrays have room for `variable_room` variables, or for their literals. */
    size_t variable_count, variable_room;
    Variable *variables;
    int8_t *values; /* of literals: 1 is true, -1 false and 0 not assigned */
    WatchList *watch_lists;
    Level *levels;
    Stack trail, learned, marked, core;
    /* The conflict, and above it any reasons that are being read. */
    Stack reasons;
    /* The variables most active in recent conflicts are decided first. The heap starts at 1. */
    float *activities, bump;
    uint32_t *heap, *heap_slots, heap_count;

    Watch *watches;
    size_t watch_count, watch_room;
    uint32_t *clauses;
    size_t clause_end, clause_room;
    size_t first_new_clause; /* since the last reduction */

    Literals assumptions;
    size_t assumed, propagated, ordered; /* how far through the assumptions, and the trail */
    uint32_t level;
    bool is_in_conflict, is_refuted;
    uint64_t stamp, conflicts, next_restart, next_reduction, reductions;
    int64_t recent_glue, usual_glue; /* moving averages, in fixed point */

    Closure closure;
    /* Rows are padded so that a column does not fall in one set of the cache. */
    Relation (*relations)[MAX_EVENTS + 8];
} Cdcl;

/* False once the effort has halted. */
static inline bool count_ticks(Cdcl *cdcl)
{
    enum { TICKS_PER_UNIT = 3 };
    const uint64_t work = 1 + cdcl->ticks / TICKS_PER_UNIT;
    cdcl->ticks %= TICKS_PER_UNIT;
    return effort_spend(cdcl->effort, work);
}

static inline void push(Stack *stack, Literal literal)
{
    stack->literals[stack->count++] = literal;
}

static inline Variable *variable_of(const Cdcl *cdcl, Literal literal)
{
    return &cdcl->variables[literal / 2];
}

static inline Clause *clause_at(const Cdcl *cdcl, size_t start)
{
    return (Clause *)&cdcl->clauses[start];
}

static inline Relation *relation_of(Cdcl *cdcl, Precedence precedence)
{
    return &cdcl->relations[precedence.earlier][precedence.later];
}

static inline Precedence meaning_of(const Cdcl *cdcl, Literal literal)
{
    const Precedence meaning = variable_of(cdcl, literal)->meaning;
    return literal % 2 ? (Precedence){meaning.later, meaning.earlier} : meaning;
}

static inline void assign(Cdcl *cdcl, Literal literal, Reason reason)
{
    cdcl->values[literal] = 1;
    cdcl->values[negated(literal)] = -1;
    variable_of(cdcl, literal)->level = cdcl->level;
    variable_of(cdcl, literal)->reason = reason;
    push(&cdcl->trail, literal);
}

/* Puts a variable in the heap, or moves it up after its activity has grown. */
static inline void heap_raise(Cdcl *cdcl, uint32_t variable)
{
    uint32_t slot = cdcl->heap_slots[variable] ? cdcl->heap_slots[variable] : ++cdcl->heap_count;
    for (; slot > 1 && cdcl->activities[cdcl->heap[slot / 2]] < cdcl->activities[variable];
         slot /= 2) {
        cdcl->heap[slot] = cdcl->heap[slot / 2];
        cdcl->heap_slots[cdcl->heap[slot]] = slot;
    }
    cdcl->heap[slot] = variable;
    cdcl->heap_slots[variable] = slot;
}

/* Stores a clause and watches its first two literals. Returns it as the reason for its first. */
Reason cdcl_attach(Cdcl *cdcl, Literals clause, int glue);
/* Forgets the learned clauses of least use. Only at level 0, once that is propagated. */
void cdcl_reduce(Cdcl *cdcl);
/* Assigns all that follows. False at a conflict, whose false literals are then in `reasons`. */
bool cdcl_propagate(Cdcl *cdcl);
/* Takes in a precedence and assigns the literals that follow from it. False at a conflict. */
bool cdcl_order(Cdcl *cdcl, Precedence added);
/* Pushes on `reasons` the negations of the literals from which a precedence followed. */
void cdcl_explain(Cdcl *cdcl, Precedence precedence);
/* Makes `learned` of a conflict, with the literals to watch first. Returns its glue. */
int cdcl_analyze(Cdcl *cdcl);
/* Adds to `core` the assumptions behind a conflict at their level. */
void cdcl_find_core(Cdcl *cdcl);
