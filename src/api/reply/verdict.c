#include "api/reply/verdict.h"

#include "api/reply/json.h"
#include "api/reply/reply.h"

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
