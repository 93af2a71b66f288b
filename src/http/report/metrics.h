/* The service's numbers, in Prometheus's text format. */
#pragma once

#include "http/service.h"

void metrics_write(Service *service, Buffer *out);
