#include "http/request/routes.h"

#include <assert.h>
#include <stdio.h>
#include <strings.h>

static const Route fixed_routes[] = {
    {"/generate/pack", ROUTE_PACK, .takes_post = true},
    {"/healthz", ROUTE_HEALTH, .takes_get = true},
    {"/readyz", ROUTE_READINESS, .takes_get = true},
    {"/metrics", ROUTE_METRICS, .takes_get = true},
    {"/openapi.json", ROUTE_ASSET, .takes_get = true},
    {"/", ROUTE_ASSET, .takes_get = true},
    {"/playground/*", ROUTE_ASSET, .takes_get = true},
    {"*", ROUTE_UNKNOWN, .takes_get = true},
};

static Route *add(Routes *routes, Route route)
{
    assert(routes->count < MOST_ROUTES);
    routes->list[routes->count] = route;
    return &routes->list[routes->count++];
}

static void add_operation(Routes *routes, const Operation *operation, RouteKind kind)
{
    const bool is_batch = kind == ROUTE_BATCH;
    Route *route = add(routes, (Route){"", kind, operation, .takes_post = true,
                                       .takes_get = operation->takes_get && !is_batch});
    snprintf(route->path, sizeof route->path, "/%s%s", operation->name, is_batch ? "/batch" : "");
}

void routes_init(Routes *routes)
{
    routes->count = 0;
    for (const Operation *operation = operations; operation->name; operation++) {
        add_operation(routes, operation, ROUTE_CALL);
        if (operation->has_batch)
            add_operation(routes, operation, ROUTE_BATCH);
    }
    for (size_t i = 0; i < sizeof fixed_routes / sizeof *fixed_routes; i++)
        add(routes, fixed_routes[i]);
}

static bool matches(const char *pattern, const char *path)
{
    for (; *pattern && *pattern != '*' && *pattern == *path; pattern++)
        path++;
    return *pattern == '*' || *pattern == *path;
}

const Route *route_find(const Routes *routes, const char *path)
{
    const Route *route = routes->list;
    while (!matches(route->path, path))
        route++;
    return route;
}

bool route_allows(const Route *route, const char *method)
{
    return (route->takes_post && !strcmp(method, "POST")) ||
           (route->takes_get && (!strcmp(method, "GET") || !strcmp(method, "HEAD")));
}

const char *path_of_target(const char *target)
{
    if (strncasecmp(target, "http://", 7) && strncasecmp(target, "https://", 8))
        return target;
    const char *path = strchr(strchr(target, ':') + strlen("://"), '/');
    return path ? path : "/";
}
