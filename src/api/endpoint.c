#include "api/endpoint.h"
#include "api/garage/kinds.h"
#include "api/request/document.h"

const Operation operations[] = {
    {"solve", endpoint_solve, .has_batch = true},
    {"garage", endpoint_garage, .has_batch = true},
    {"check", endpoint_check, .has_batch = true},
    {"hint", endpoint_hint, .has_batch = true},
    {"analyze", endpoint_analyze, .has_batch = true},
    {"generate", endpoint_generate, .has_batch = false},
    {"parse", endpoint_parse, .has_batch = false},
    {"picture", endpoint_picture, .takes_get = true},
    {0},
};

void endpoints_init(void)
{
    documents_init();
    kinds_init();
}
