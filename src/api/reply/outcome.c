#include "api/reply/outcome.h"

#include "api/reply/json.h"

ReplyOutcome outcome_of_search(Outcome outcome)
{
    if (outcome == OUTCOME_LIMIT_REACHED)
        return REPLY_LIMIT_REACHED;
    return outcome == OUTCOME_SOLVED ? REPLY_SOLVED : REPLY_UNSOLVABLE;
}

static const char *limit_name(const Effort *effort)
{
    return effort->halt == HALT_MEMORY || effort->halt == HALT_TOO_LARGE ? "memory" : "time";
}

void put_limit(Buffer *out, const Effort *effort, int64_t lower_bound)
{
    put_word(put_key(out, "limit"), limit_name(effort));
    put_integer(put_key(out, "lower_bound"), lower_bound);
}

void draw_limit(Buffer *out, const Effort *effort, int64_t lower_bound, const char *unit)
{
    buffer_format(out, "The search reached its %s limit. A solution takes at least %s.\n",
                  limit_name(effort), count_of(lower_bound, unit).text);
}

void draw_unsolvable(Buffer *out, const char *reason)
{
    buffer_format(out, "Unsolvable. %s\n", reason);
}

void draw_states_omitted(Buffer *out)
{
    buffer_add(out, "The states are left out, since they would pass 16 MiB.\n");
}
