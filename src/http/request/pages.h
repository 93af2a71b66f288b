/* The replies that need no worker. They are written on the I/O thread, so each must be quick. */
#pragma once

#include "http/request/exchange.h"

/* Also answers OPTIONS, and any method that a route does not take. */
enum MHD_Result page_answer(Exchange *exchange);
