#include "api/endpoint.h"
#include "api/garage/kinds.h"
#include "api/request/document.h"

void endpoints_init(void)
{
    documents_init();
    kinds_init();
}
