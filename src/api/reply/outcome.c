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

void put_limit_or_reason(Buffer *out, const Standing *standing)
{
    if (standing->outcome == OUTCOME_LIMIT_REACHED)
        put_limit(out, standing->effort, standing->bounds.lower_bound);
    if (standing->bounds.outcome == OUTCOME_UNSOLVABLE)
        put_string(put_key(out, "reason"), text_of(standing->reason.text));
}

void put_standing(Buffer *out, const Standing *standing)
{
    put_count(put_key(out, "moves"), standing->bounds.outcome == OUTCOME_SOLVED,
              standing->bounds.lower_bound);
    put_limit_or_reason(out, standing);
}

void draw_standing(Buffer *out, const Standing *standing)
{
    const Sentence bound = count_of(standing->bounds.lower_bound, standing->unit);
    if (standing->outcome == OUTCOME_LIMIT_REACHED)
        buffer_format(out, "The search reached its %s limit. A solution takes at least %s.\n",
                      limit_name(standing->effort), bound.text);
    else if (standing->outcome == OUTCOME_UNSOLVABLE)
        buffer_format(out, "Unsolvable. %s\n", standing->reason.text);
    else
        buffer_format(out, "Solvable in %s.\n", bound.text);
}

void tabulate_standing(Buffer *out, const Standing *standing)
{
    add_count_column(out, standing->bounds.outcome != OUTCOME_UNSOLVABLE,
                     standing->bounds.lower_bound);
}

void draw_states_omitted(Buffer *out)
{
    buffer_add(out, "The states are left out, since they would pass 16 MiB.\n");
}

static bool take_back(Buffer *out, size_t size)
{
    if (!out->failed)
        buffer_rewind(out, size);
    return false;
}

bool add_states(Buffer *out, size_t count, AddState *add, void *walk)
{
    const size_t start = out->size;
    add(out, walk, 0);
    const size_t each = out->size - start + sizeof(char); /* with a comma */
    if (each > MAX_STATES_BYTES / count)
        return take_back(out, start);
    buffer_reserve(out, each * count);
    for (size_t i = 1; i < count && !out->failed; i++)
        add(out, walk, i);
    return out->size - start <= MAX_STATES_BYTES || take_back(out, start);
}

bool states_would_fit(Buffer *out, size_t start, size_t count)
{
    const size_t each = out->size - start;
    take_back(out, start);
    return each * count <= MAX_STATES_BYTES;
}

void put_states(Buffer *out, size_t count, AddState *put, void *walk)
{
    const size_t start = out->size;
    put_raw(put_key(out, "states"), "[");
    if (add_states(out, count, put, walk)) {
        put_end(out, "]");
    } else {
        take_back(out, start);
        put_boolean(put_key(out, "states_omitted"), true);
    }
}

void put_verdict(Buffer *out, const Verdict *verdict)
{
    put_boolean(put_key(out, "legal"), verdict->is_legal);
    put_boolean(put_key(out, "solved"), verdict->is_solved);
    if (!verdict->is_legal) {
        put_integer(put_key(out, "failed_at"), (int64_t)verdict->played);
        put_string(put_key(out, "reason"), text_of(verdict->reason.text));
    }
    put_count(put_key(out, "optimal_moves"), verdict->has_optimum, verdict->optimum);
}

void draw_verdict(Buffer *out, const Verdict *verdict)
{
    if (verdict->is_legal)
        buffer_format(out, "%s after %s.\n",
                      verdict->is_solved ? "Solved" : "Legal, but not solved",
                      count_of((int64_t)verdict->played, "move").text);
    else
        buffer_format(out, "Move %zu is illegal. %s\n", verdict->played + 1, verdict->reason.text);
    if (verdict->has_optimum)
        buffer_format(out, "The optimum is %s.\n", count_of(verdict->optimum, verdict->unit).text);
}

void tabulate_verdict(Buffer *out, const Verdict *verdict)
{
    const char *if_legal = verdict->is_solved ? "solved" : "unsolved";
    buffer_add(next_column(out), verdict->is_legal ? if_legal : "illegal");
    add_count_column(out, true, (int64_t)verdict->played);
    add_count_column(out, verdict->has_optimum, verdict->optimum);
    buffer_add(next_column(out), verdict->is_legal ? "" : verdict->reason.text);
}
