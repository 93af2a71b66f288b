/* Hands a reply to libmicrohttpd, with the headers that every reply has. Where memory runs out, a
 * 503 goes instead. */
#pragma once

#include "http/request/exchange.h"

/* A list of them ends with an empty one, and may be NULL. */
typedef struct {
    const char *name, *value;
} Header;

/* The body is not copied, and must last as long as the exchange. */
enum MHD_Result respond(Exchange *exchange, const Reply *reply, const Header *headers);

enum MHD_Result respond_with_problem(Exchange *exchange, const Problem *problem,
                                     const Header *headers);

enum MHD_Result respond_overloaded(Exchange *exchange);

/* The reader is called with the exchange. */
enum MHD_Result respond_with_stream(Exchange *exchange, MHD_ContentReaderCallback reader);

/* For the service's `out_of_memory`. NULL on failure. */
struct MHD_Response *response_for_no_memory(Service *service);
