#include "api/reply/reply.h"

#include "api/reply/json.h"

const char *reply_outcome_name(ReplyOutcome outcome)
{
    static const char *const names[REPLY_OUTCOME_COUNT] = {
        [REPLY_OK] = "ok",
        [REPLY_SOLVED] = "solved",
        [REPLY_UNSOLVABLE] = "unsolvable",
        [REPLY_LIMIT_REACHED] = "limit_reached",
        [REPLY_ERROR] = "error",
    };
    return names[outcome];
}

static Buffer *begin(Reply *reply, const char *content_type, ReplyOutcome outcome)
{
    reply->status = 200;
    reply->content_type = content_type;
    reply->outcome = outcome;
    reply->problem_code = NULL;
    return &reply->body;
}

Buffer *reply_begin(Reply *reply, const Call *call, ReplyOutcome outcome)
{
    Buffer *out = begin(reply, "application/json", outcome);
    put_raw(out, "{");
    if (call->line > 0)
        put_integer(put_key(out, "line"), (int64_t)call->line);
    return out;
}

void reply_end(Reply *reply)
{
    put_end(&reply->body, "}\n");
}

Buffer *reply_begin_text(Reply *reply, ReplyOutcome outcome)
{
    return begin(reply, "text/plain; charset=utf-8", outcome);
}
