/* POST /check: replays an answer to either puzzle, and says where and why it fails. */
#include "api/endpoints/check.h"

#include "api/endpoint.h"
#include "api/reply/json.h"

static void put_verdict(Buffer *out, const Verdict *verdict)
{
    put_boolean(put_key(out, "legal"), verdict->is_legal);
    put_boolean(put_key(out, "solved"), verdict->is_solved);
    if (!verdict->is_legal) {
        put_integer(put_key(out, "failed_at"), (int64_t)verdict->played);
        put_string(put_key(out, "reason"), text_of(verdict->reason.text));
    }
    put_count(put_key(out, "optimal_moves"), verdict->has_optimum, verdict->optimum);
}

static void draw_verdict(Buffer *out, const Verdict *verdict)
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

Buffer *check_answer(Request *request, const Verdict *verdict)
{
    Buffer *out = request_answer(request, REPLY_OK);
    (reply_is_text(request->call) ? draw_verdict : put_verdict)(out, verdict);
    return out;
}

static bool check(Request *request)
{
    const Fields *fields = &request->fields;
    if (!fields_require(request, fields, ONLY(FIELD_ACTIONS)))
        return false;
    const FieldSet of_garage = fields->given & GARAGE_FIELDS;
    if (!of_garage)
        return check_board(request);
    return fields_exclude(request, fields, BOARD_FIELDS, first_field(of_garage)) &&
           check_garage(request);
}

void endpoint_check(const Call *call, Effort *effort, Reply *reply)
{
    request_serve(call, effort, reply,
                  BOARD_FIELDS | GARAGE_FIELDS | FIELDS(FIELD_ACTIONS, FIELD_OPTIMUM), check);
}
