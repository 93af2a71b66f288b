#include "http/request/pages.h"

#include "http/assets/assets.h"
#include "http/report/metrics.h"
#include "http/request/respond.h"

static const char content_security_policy[] =
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'";

static const Header never_cached[] = {{"Cache-Control", "no-store"}, {0}};

static Reply fixed_reply(int status, const char *content_type, Text body)
{
    return (Reply){status, content_type, .body = {.bytes = (char *)body.bytes, .size = body.size}};
}

static enum MHD_Result respond_with_status(Exchange *exchange, int status, const char *json)
{
    const Reply reply = fixed_reply(status, "application/json", text_of(json));
    return respond(exchange, &reply, never_cached);
}

static const char *request_header(const Exchange *exchange, const char *name)
{
    const char *value =
        MHD_lookup_connection_value(exchange->connection->http, MHD_HEADER_KIND, name);
    return value ? value : "";
}

static const char *allowed_methods(const Route *route)
{
    if (!route->takes_get)
        return "POST, OPTIONS";
    return route->takes_post ? "GET, HEAD, POST, OPTIONS" : "GET, HEAD, OPTIONS";
}

static enum MHD_Result page_health(Exchange *exchange)
{
    return respond_with_status(exchange, MHD_HTTP_OK, "{\"status\":\"ok\"}\n");
}

static enum MHD_Result page_readiness(Exchange *exchange)
{
    if (!exchange->service->is_draining)
        return page_health(exchange);
    return respond_with_status(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                               "{\"status\":\"draining\"}\n");
}

static enum MHD_Result page_metrics(Exchange *exchange)
{
    Reply reply = {MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8",
                   .body = {.arena = &exchange->arena}};
    metrics_write(exchange->service, &reply.body);
    return respond(exchange, &reply, never_cached);
}

static enum MHD_Result page_not_found(Exchange *exchange)
{
    Problem problem;
    problem_set(&problem, PROBLEM_NOT_FOUND,
                "There is nothing at %s. POST a board to /solve or a garage to /garage. The "
                "playground is at /, the health check at /healthz, and /openapi.json lists every "
                "path.",
                quote(exchange->report.path).text);
    return respond_with_problem(exchange, &problem, NULL);
}

static enum MHD_Result page_asset(Exchange *exchange)
{
    const Asset *asset = asset_find(exchange->report.path.bytes);
    if (!asset)
        return page_not_found(exchange);
    const char *cached = request_header(exchange, "If-None-Match");
    const bool is_cached = strstr(cached, asset->etag) || !strcmp(cached, "*");
    /* libmicrohttpd leaves the body out of a 304, and gives its length as the standard asks. */
    const Reply reply = fixed_reply(is_cached ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK,
                                    asset_content_type(asset), asset->content);
    const Header headers[] = {
        {"ETag", asset->etag},
        {"Cache-Control", "no-cache"},
        {"Content-Security-Policy", content_security_policy},
        {0},
    };
    return respond(exchange, &reply, headers);
}

/* It succeeds on any path, or a page on another origin could not read the 404 that follows. */
static enum MHD_Result page_options(Exchange *exchange)
{
    const char *wanted = request_header(exchange, "Access-Control-Request-Headers");
    const Reply reply = fixed_reply(MHD_HTTP_NO_CONTENT, NULL, text_of(""));
    const Header headers[] = {
        {"Allow", allowed_methods(exchange->route)},
        {"Access-Control-Allow-Methods", "GET, HEAD, POST, OPTIONS"},
        {"Access-Control-Allow-Headers",
         is_plain_header_value(text_of(wanted)) ? wanted : "Content-Type, X-Request-Id"},
        {"Access-Control-Max-Age", "86400"},
        {0},
    };
    return respond(exchange, &reply, headers);
}

static enum MHD_Result page_wrong_method(Exchange *exchange)
{
    Problem problem;
    problem_set(&problem, PROBLEM_METHOD_NOT_ALLOWED, "%s does not take %s. Use %s.",
                quote(exchange->report.path).text, quote(exchange->report.method).text,
                exchange->route->takes_post ? "POST, with the request in the body" : "GET");
    const Header headers[] = {{"Allow", allowed_methods(exchange->route)}, {0}};
    return respond_with_problem(exchange, &problem, headers);
}

enum MHD_Result page_answer(Exchange *exchange)
{
    static enum MHD_Result (*const pages[])(Exchange * exchange) = {
        [ROUTE_HEALTH] = page_health,     [ROUTE_READINESS] = page_readiness,
        [ROUTE_METRICS] = page_metrics,   [ROUTE_ASSET] = page_asset,
        [ROUTE_UNKNOWN] = page_not_found,
    };
    const Route *route = exchange->route;
    const char *method = exchange->report.method.bytes;
    if (!strcmp(method, "OPTIONS"))
        return page_options(exchange);
    if (route->kind != ROUTE_UNKNOWN && !route_allows(route, method))
        return page_wrong_method(exchange);
    return pages[route->kind](exchange);
}
