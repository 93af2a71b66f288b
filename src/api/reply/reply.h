/* What an endpoint answers. Start with `Reply reply = {.body = {.arena = &arena}}`. */
#pragma once

#include "api/call.h"
#include "api/reply/buffer.h"

typedef enum {
    REPLY_OK, /* an answer that has no `status` */
    REPLY_SOLVED,
    REPLY_UNSOLVABLE,
    REPLY_LIMIT_REACHED,
    REPLY_ERROR,
    REPLY_OUTCOME_COUNT,
} ReplyOutcome;

/* In a batch the body gathers many lines, and the other fields describe the last. */
typedef struct {
    int status; /* of HTTP */
    const char *content_type;
    ReplyOutcome outcome;
    const char *problem_code; /* set with REPLY_ERROR, and otherwise NULL */
    Buffer body;
} Reply;

/* "ok", "solved", "unsolvable", "limit_reached" or "error". */
const char *reply_outcome_name(ReplyOutcome outcome);

/* Opens the reply's JSON object, with `line` in a batch. Returns the body, to write members to. */
Buffer *reply_begin(Reply *reply, const Call *call, ReplyOutcome outcome);
void reply_end(Reply *reply);

/* A batch is always JSON. */
static inline bool reply_is_text(const Call *call)
{
    return call->prefers_text && call->line == 0;
}

Buffer *reply_begin_text(Reply *reply, ReplyOutcome outcome);
