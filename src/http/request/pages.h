/* The replies that need no worker. They are written in the event loop, so each must be quick. */
#pragma once

#include "http/request/exchange.h"

/* Also answers OPTIONS, and any method that a route does not take. */
enum MHD_Result page_answer(Exchange *exchange);
