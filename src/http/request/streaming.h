/* Sends the lines of a batch or a pack as they are made. */
#pragma once

#include "http/request/exchange.h"

/* The exchange's task: sets `may_stream`, or writes why the request as a whole is refused. */
void streaming_prepare(Task *task);

enum MHD_Result streaming_start(Exchange *exchange);
