/* Which paths exist, and what answers each. */
#pragma once

#include "api/endpoints/operations.h"

typedef enum {
    /* Answered by workers. */
    ROUTE_CALL,
    ROUTE_BATCH,
    ROUTE_PACK,
    /* Pages, which the event loop answers. */
    ROUTE_HEALTH,
    ROUTE_READINESS,
    ROUTE_METRICS,
    ROUTE_ASSET,
    ROUTE_UNKNOWN,
} RouteKind;

typedef struct {
    char path[32]; /* also its label in the metrics; a final '*' matches anything */
    RouteKind kind;
    const Operation *operation;
    bool takes_post, takes_get;
} Route;

enum { MOST_ROUTES = 32 };

typedef struct {
    Route list[MOST_ROUTES];
    int count;
} Routes;

/* A route for each operation of the API and for its batch, and the pages. */
void routes_init(Routes *routes);

/* The last route takes every path that no other does. */
const Route *route_find(const Routes *routes, const char *path);

bool route_allows(const Route *route, const char *method);

static inline bool route_is_page(const Route *route)
{
    return route->kind >= ROUTE_HEALTH;
}

/* The path of a request's target, which behind a proxy may be a whole URL. */
const char *path_of_target(const char *target);
