/* Sends a batch's replies as they are made. */
#pragma once

#include "http/request/exchange.h"

enum MHD_Result streaming_start(Exchange *exchange);

/* Starts no more work, and adds what was done to the exchange's record. */
void streaming_end(Exchange *exchange);
