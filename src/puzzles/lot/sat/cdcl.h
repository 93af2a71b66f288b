/* A SAT solver that also knows what "before" means.
 *
 * It is a conflict-driven clause learner of the usual kind. Some of its variables say that one
 * event comes before another. It keeps those transitive and free of cycles by itself, which in
 * clauses would take two for every three events.
 *
 * It counts its work and takes its memory from the effort's budget. Once the effort has halted,
 * every call is harmless and nothing that it returns means anything. */
#pragma once

#include "puzzles/lot/sat/literal.h"
#include "puzzles/lot/sat/precedence.h"
#include "search/effort.h"
#include "search/random.h"

enum { NO_EVENT = -1 };

typedef enum { UNDECIDED, SATISFIABLE, UNSATISFIABLE } Verdict;

typedef struct Cdcl Cdcl;

/* With room for so many events, up to MAX_EVENTS. NULL if memory ran out. */
Cdcl *cdcl_open(size_t event_room, Effort *effort);
/* Takes NULL too. */
void cdcl_close(Cdcl *cdcl);

/* The formula may grow between searches. That undoes the assignment, but keeps what was learned. */
Literal cdcl_variable(Cdcl *cdcl);
void cdcl_add(Cdcl *cdcl, Literals clause);
#define CDCL_ADD(cdcl, ...)                                                                        \
    cdcl_add(cdcl, (Literals){(const Literal[]){__VA_ARGS__},                                      \
                              sizeof((const Literal[]){__VA_ARGS__}) / sizeof(Literal)})

/* A new event that follows `previous`, if there is one. They are numbered from 0. */
int cdcl_event(Cdcl *cdcl, int previous);
/* True if the one event comes before the other, and false if it comes after. */
Literal cdcl_before(Cdcl *cdcl, int event, int other);

/* The literals that searches take as true from now on. The caller keeps them unchanged. */
void cdcl_assume(Cdcl *cdcl, Literals assumptions);

/* Draws afresh which variables are decided first, and with which values. */
void cdcl_shuffle(Cdcl *cdcl, Random *random);
/* Its variable is tried with this value first, until a search finds reason for the other. */
void cdcl_prefer(Cdcl *cdcl, Literal literal);

/* Searches on. It is UNDECIDED at the first conflict after `work` more units, and the assignment
 * that led to that conflict can then be read. */
Verdict cdcl_solve(Cdcl *cdcl, uint64_t work);

/* False for a literal that is not assigned, and so for its negation too. */
bool cdcl_is_true(const Cdcl *cdcl, Literal literal);
/* After SATISFIABLE: events with a lower rank may happen first. */
int cdcl_rank(const Cdcl *cdcl, int event);
/* After UNSATISFIABLE: whether an assumption is in the core, those that cannot all be true. */
bool cdcl_is_in_core(const Cdcl *cdcl, Literal assumption);
