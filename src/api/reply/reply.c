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

void add_count_column(Buffer *out, bool is_known, int64_t count)
{
    if (is_known)
        buffer_add_integer(next_column(out), count);
    else
        buffer_add_char(next_column(out), '-');
}

void add_source(Buffer *out, const Call *call)
{
    if (call->file) {
        buffer_add_printable(out, text_of(call->file));
        buffer_add_char(out, ':');
    }
    buffer_add_integer(out, (int64_t)call->line);
}

static void write_json(Buffer *out, const Call *call, Id id, ReplyOutcome outcome, Write *write,
                       const void *result)
{
    put_raw(out, "{");
    if (call->file)
        put_printable(put_key(out, "file"), text_of(call->file));
    if (call->line > 0)
        put_integer(put_key(out, "line"), (int64_t)call->line);
    if (id.kind != ID_NULL)
        put_id(put_key(out, "id"), id);
    if (outcome != REPLY_OK && outcome != REPLY_ERROR)
        put_word(put_key(out, "status"), reply_outcome_name(outcome));
    write(out, result);
    put_end(out, "}\n");
}

static void write_row(Buffer *out, const Call *call, Id id, ReplyOutcome outcome, Write *write,
                      const void *result)
{
    if (id.kind != ID_NULL)
        buffer_add_printable(out, id.text);
    else
        add_source(out, call);
    if (outcome != REPLY_OK)
        buffer_add(next_column(out), reply_outcome_name(outcome));
    write(out, result);
    buffer_add_char(out, '\n');
}

void reply_write(Reply *reply, const Call *call, Id id, ReplyOutcome outcome, const Writer *writer,
                 const void *result)
{
    static const char text[] = "text/plain; charset=utf-8";
    if (reply->body.failed)
        return;
    reply->body.takes_colour = call->wants_colour;
    if (writer->svg)
        writer->svg(begin(reply, "image/svg+xml", outcome), result);
    else if (call->format == FORMAT_TEXT && writer->text)
        writer->text(begin(reply, text, outcome), result);
    else if (call->format == FORMAT_ROW && writer->row)
        write_row(begin(reply, text, outcome), call, id, outcome, writer->row, result);
    else
        write_json(begin(reply,
                         outcome == REPLY_ERROR ? "application/problem+json" : "application/json",
                         outcome),
                   call, id, outcome, writer->json, result);
}
