/* What an endpoint answers. Start with `Reply reply = {.body = {.arena = &arena}}`. */
#pragma once

#include "api/call.h"
#include "api/id.h"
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

typedef void Write(Buffer *out, const void *result);

/* How one kind of result is written in each format. A format that is NULL falls back on JSON. */
typedef struct {
    Write *json; /* the object's members, after `line`, `id` and `status` */
    Write *text; /* for a terminal: whole lines */
    Write *row;  /* for a terminal, as one of many: the columns after the label and the status */
    Write *svg;  /* a picture on one line, which is written whatever the format */
} Writer;

/* Appends the result in the format that the call asks for. `id` is the request's, or ID_NULL. */
void reply_write(Reply *reply, const Call *call, Id id, ReplyOutcome outcome, const Writer *writer,
                 const void *result);

/* Begins a column of a row, and returns `out`. */
static inline Buffer *next_column(Buffer *out)
{
    buffer_add_char(out, '\t');
    return out;
}

/* A column with a count, or "-" if it is not known. */
void add_count_column(Buffer *out, bool is_known, int64_t count);

/* Where in its input a call of a batch is: "12", or "boards.txt:12". */
void add_source(Buffer *out, const Call *call);
