/* POST /check: replays an answer to either puzzle, and says where and why it fails. */
#include "api/endpoints/check.h"

#include "api/endpoint.h"
#include "api/reply/json.h"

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
