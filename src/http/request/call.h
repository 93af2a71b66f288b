/* The part of an exchange that workers do: from a whole body to the endpoint's reply. */
#pragma once

#include "http/request/exchange.h"

/* Each is the access handler's result: the first once the body is whole, the second after that. */
enum MHD_Result call_start(Exchange *exchange);
enum MHD_Result call_continue(Exchange *exchange);
