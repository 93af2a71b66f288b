/* What replies say about how a search ended, whatever the puzzle. */
#pragma once

#include "api/reply/reply.h"
#include "search/effort.h"

ReplyOutcome outcome_of_search(Outcome outcome);

/* The members `limit` and `lower_bound`. */
void put_limit(Buffer *out, const Effort *effort, int64_t lower_bound);

/* The same as a line of text. `unit` is "move" or "step". */
void draw_limit(Buffer *out, const Effort *effort, int64_t lower_bound, const char *unit);

void draw_unsolvable(Buffer *out, const char *reason);

/* The line that says why a drawing has actions but no states. */
void draw_states_omitted(Buffer *out);
