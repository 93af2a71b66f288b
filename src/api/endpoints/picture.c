/* /picture: either puzzle as SVG, perhaps playing some moves. */
#include "api/picture/picture.h"
#include "api/endpoints/operations.h"
#include "api/request/values.h"

bool picture_puzzle(Request *request)
{
    const Fields *fields = &request->fields;
    if (fields_number(fields, FIELD_SOLVE, false) &&
        !fields_exclude(request, fields, ONLY(FIELD_ACTIONS), FIELD_SOLVE))
        return false;
    return (fields->given & GARAGE_FIELDS ? picture_garage : picture_board)(request);
}
