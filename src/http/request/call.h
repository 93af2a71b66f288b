/* The part of an exchange that workers do: from a whole body to the endpoint's reply. */
#pragma once

#include "http/request/exchange.h"

/* A larger body takes a millisecond or more to parse, so it skips the light lane. */
enum { SMALL_BODY_BYTES = 32 << 10 };

/* Each is the access handler's result: the first once the body is whole, the second from then on.
 */
enum MHD_Result call_start(Exchange *exchange);
enum MHD_Result call_continue(Exchange *exchange);

/* Stops whatever work is left. */
void call_abandon(Exchange *exchange);
