/* Which paths exist, and what answers each. */
#pragma once

#include "api/endpoint.h"

#include <microhttpd.h>

struct Exchange;

/* Responds on the I/O thread, so it must be quick. */
typedef enum MHD_Result Page(struct Exchange *exchange);

/* A route has an endpoint, for POST, or a page, for GET and HEAD. */
typedef struct {
    const char *path; /* also its label in the metrics; a final '*' matches anything */
    Endpoint *endpoint;
    bool is_batch; /* the endpoint answers each line */
    Page *page;
} Route;

enum { MOST_ROUTES = 24 };

/* The first without a path ends them. */
extern const Route routes[MOST_ROUTES + 1];

/* The last route takes every path that no other does. */
const Route *route_find(const char *path);

/* The page that answers this method on this route, or NULL if the endpoint does. */
Page *route_page(const Route *route, const char *method);
