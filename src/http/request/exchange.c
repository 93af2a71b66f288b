#include "http/request/exchange.h"

#include <stdlib.h>

static void stop_searches(void *request)
{
    Exchange *exchange = request;
    task_stop(&exchange->task);
    if (exchange->stage != STAGE_STREAMING)
        return;
    if (exchange->connection && exchange->connection->peer == PEER_PRESENT)
        stream_hurry(&exchange->stream);
    else
        stream_abandon(&exchange->stream);
}

Exchange *exchange_open(Service *service, Connection *connection, const char *path,
                        const char *method)
{
    Exchange *exchange = malloc(sizeof *exchange);
    if (!exchange)
        return NULL;
    const Route *route = route_find(&service->routes, path);
    *exchange = (Exchange){
        .service = service,
        .connection = connection,
        .route = route,
        .is_for_workers = !route_is_page(route) && route_allows(route, method),
        .begun_ns = monotonic_ns(),
        .report = {.client = connection->client.host,
                   .method = text_of(method),
                   .path = text_of(path)},
        .arena = {.budget = &service->memory.all},
        .body = {.arena = &exchange->body_arena},
    };
    service->exchange_count++;
    connection_begin_request(connection, exchange, stop_searches);
    return exchange;
}

static void complete_report(Exchange *exchange, bool was_delivered)
{
    Report *report = &exchange->report;
    const PeerState peer = exchange->connection->peer;
    if (peer == PEER_TIMED_OUT)
        report->ending = ENDING_TIMED_OUT;
    else if (peer == PEER_LEFT || (!was_delivered && report->ending != ENDING_OVERLOADED))
        report->ending = ENDING_DISCONNECTED;
    report->duration_ns = monotonic_ns() - exchange->begun_ns;
    if (exchange->stage == STAGE_STREAMING) {
        report->solve_ns = exchange->stream.solve_ns;
        report->states = exchange->stream.states;
    }
}

void exchange_end(Exchange *exchange, bool was_delivered)
{
    Service *service = exchange->service;
    complete_report(exchange, was_delivered);
    tally_add(&service->tallies[exchange->route - service->routes.list], &exchange->report);
    if (service->settings->log)
        log_request(&service->log, &exchange->report);
    connection_end_request(exchange->connection, was_delivered);
    exchange->connection = NULL;
    stop_searches(exchange);
    exchange_free_if_unused(exchange);
}

void exchange_free_if_unused(Exchange *exchange)
{
    if (exchange->connection || exchange->stage == STAGE_WORKING || exchange->stream.running > 0)
        return;
    stream_close(&exchange->stream);
    pack_jobs_close(exchange->pack_jobs);
    if (exchange->pack)
        pack_close(exchange->pack);
    arena_release_all(&exchange->task.arena);
    arena_release_all(&exchange->body_arena);
    arena_release_all(&exchange->arena);
    exchange->service->exchange_count--;
    free(exchange);
}

void exchange_report_fault(Exchange *exchange, const char *fault)
{
    exchange->service->solver_faults++;
    log_fault(&exchange->service->log, &exchange->report, exchange->route->path, fault);
}
