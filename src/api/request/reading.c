#include "api/request/reading.h"

#include <stdarg.h>
#include <stdio.h>

void request_refuse(Request *request, ProblemCode code, const Place *place, const char *format, ...)
{
    Sentence detail;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(detail.text, sizeof detail.text, format, arguments);
    va_end(arguments);
    problem_set(&request->problem, code, "%s", detail.text);
    place_point(place, &request->problem);
}
