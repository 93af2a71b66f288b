/* POST /check: replays an answer to either puzzle, and says where and why it fails. */
#include "api/endpoints/check.h"

#include "api/endpoint.h"
#include "api/garage/garage.h"

static bool check(Request *request)
{
    const Fields *fields = &request->fields;
    if (!fields_require(request, fields, ONLY(FIELD_ACTIONS)))
        return false;
    return (fields->given & GARAGE_FIELDS ? check_garage : check_board)(request);
}

void endpoint_check(const Call *call, Effort *effort, Reply *reply)
{
    request_serve(call, effort, reply, CHECK_FIELDS, check);
}
