#include "api/endpoint.h"
#include "api/request/document.h"
#include "api/request/garage/kinds.h"

void endpoints_init(void)
{
    documents_init();
    kinds_init();
}
