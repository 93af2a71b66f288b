/* What replies say whatever the puzzle: how a search ended, the states along a solution, and the
 * verdict on an answer. */
#pragma once

#include "api/reply/reply.h"
#include "search/bounds.h"

ReplyOutcome outcome_of_search(Outcome outcome);

/* The members `limit` and `lower_bound`. */
void put_limit(Buffer *out, const Effort *effort, int64_t lower_bound);

/* What a search made of a puzzle. It may be settled though the request as a whole is not. */
typedef struct {
    Outcome outcome; /* of the whole request */
    Bounds bounds;
    const Effort *effort;
    const char *unit; /* "move" or "step" */
    Sentence reason;  /* if it is unsolvable */
} Standing;

/* The members that go with the status when it is not `solved`: `reason`, or those of a limit. */
void put_limit_or_reason(Buffer *out, const Standing *standing);

/* For a reply without a solution in it: the optimum as `moves`, and any limit or reason. */
void put_standing(Buffer *out, const Standing *standing);

/* One line: the optimum, or why there is none. */
void draw_standing(Buffer *out, const Standing *standing);

/* One column: the optimum, or at a limit the lower bound. */
void tabulate_standing(Buffer *out, const Standing *standing);

/* The line that says why a drawing has actions but no states. */
void draw_states_omitted(Buffer *out);

enum { MAX_STATES_BYTES = 16 << 20 };

/* Called with each index in turn. State 0 is the start, and each other follows an action. */
typedef void AddState(Buffer *out, void *walk, size_t index);

/* The states of one puzzle are all about as long as the first, which therefore tells whether they
 * would pass 16 MiB. If so, this adds nothing and returns false. */
bool add_states(Buffer *out, size_t count, AddState *add, void *walk);

/* Takes back one state that was written from `start`, and says whether `count` such would fit. */
bool states_would_fit(Buffer *out, size_t start, size_t count);

/* The member `states`, or else `states_omitted`. */
void put_states(Buffer *out, size_t count, AddState *put, void *walk);

typedef struct {
    bool is_legal, is_solved;
    size_t played;   /* the legal actions, so also the index of an illegal one */
    Sentence reason; /* why that one is illegal */
    bool has_optimum;
    int64_t optimum;
    const char *unit; /* of the optimum */
} Verdict;

/* The members `legal`, `solved`, `failed_at`, `reason` and `optimal_moves`. */
void put_verdict(Buffer *out, const Verdict *verdict);
void draw_verdict(Buffer *out, const Verdict *verdict);

/* The columns: solved, unsolved or illegal; the moves played; the optimum; any reason. */
void tabulate_verdict(Buffer *out, const Verdict *verdict);
