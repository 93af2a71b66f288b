#include "http/request/routes.h"

#include "http/request/pages.h"

const Route routes[MOST_ROUTES + 1] = {
    {"/solve", .endpoint = endpoint_solve},
    {"/solve/batch", .endpoint = endpoint_solve, .is_batch = true},
    {"/garage", .endpoint = endpoint_garage},
    {"/garage/batch", .endpoint = endpoint_garage, .is_batch = true},
    {"/check", .endpoint = endpoint_check},
    {"/hint", .endpoint = endpoint_hint},
    {"/analyze", .endpoint = endpoint_analyze},
    {"/generate", .endpoint = endpoint_generate},
    {"/parse", .endpoint = endpoint_parse},
    {"/healthz", .page = page_health},
    {"/readyz", .page = page_readiness},
    {"/metrics", .page = page_metrics},
    {"/openapi.json", .page = page_asset},
    {"/", .page = page_asset},
    {"/playground/*", .page = page_asset},
    {"*", .page = page_not_found},
};

static bool matches(const char *pattern, const char *path)
{
    for (; *pattern && *pattern != '*' && *pattern == *path; pattern++)
        path++;
    return *pattern == '*' || *pattern == *path;
}

const Route *route_find(const char *path)
{
    const Route *route = routes;
    while (!matches(route->path, path))
        route++;
    return route;
}

Page *route_page(const Route *route, const char *method)
{
    const bool is_allowed = route->endpoint ? !strcmp(method, "POST")
                                            : !strcmp(method, "GET") || !strcmp(method, "HEAD");
    if (is_allowed)
        return route->page;
    if (!strcmp(method, "OPTIONS"))
        return page_options;
    return route->page == page_not_found ? page_not_found : page_wrong_method;
}
