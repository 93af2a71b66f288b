#include "search/portfolio.h"

#include "search/bits.h"

#include <assert.h>

enum {
    SHORTEST_TURN = 10000,
    /* A turn adds this fraction to what the engine has had: long turns spare the caches. */
    TURN_GROWTH = 16,
};

Portfolio portfolio_open(const EngineRow *rows, size_t count, void *problem, const Bounds *bounds,
                         Effort *effort)
{
    assert(count <= PORTFOLIO_MAX_ENGINES);
    return (Portfolio){rows, problem, bounds, effort, .running = low_bits((int)count)};
}

static void retire(Portfolio *portfolio, size_t row)
{
    if (portfolio->states[row])
        portfolio->rows[row].engine->close(portfolio->states[row]);
    portfolio->states[row] = NULL;
    portfolio->running &= ~(1U << row);
}

void portfolio_run(Portfolio *portfolio, size_t row, uint64_t work)
{
    if (!(portfolio->running >> row & 1))
        return;
    const Engine *engine = portfolio->rows[row].engine;
    void **state = &portfolio->states[row];
    if (!*state)
        *state = engine->open(portfolio->problem);
    if (!*state || !bounds_are_open(portfolio->bounds, portfolio->effort) ||
        !engine->run(*state, work))
        retire(portfolio, row);
}

bool portfolio_take_turn(Portfolio *portfolio)
{
    if (!bounds_are_open(portfolio->bounds, portfolio->effort))
        return false;
    uint64_t *clocks = portfolio->clocks;
    unsigned waiting = 0;
    size_t next = 0;
    int next_share = 0;
    uint64_t soonest = UINT64_MAX;
    FOR_EACH_BIT (row, portfolio->running) {
        const int share = portfolio->rows[row].share(portfolio->problem);
        if (share == 0) {
            waiting |= 1U << row;
        } else if (clocks[row] + portfolio->delay / share < soonest) {
            soonest = clocks[row] + portfolio->delay / share;
            next = row;
            next_share = share;
        }
    }
    if (next_share == 0)
        return false;
    FOR_EACH_BIT (row, waiting)
        if (clocks[row] < clocks[next])
            clocks[row] = clocks[next];
    const uint64_t before = portfolio->effort->work;
    portfolio_run(portfolio, next, SHORTEST_TURN + clocks[next] / TURN_GROWTH * next_share);
    clocks[next] += (portfolio->effort->work - before) / next_share;
    return true;
}

void portfolio_close(Portfolio *portfolio)
{
    FOR_EACH_BIT (row, portfolio->running)
        retire(portfolio, row);
}

void portfolio_solve(const EngineRow *rows, size_t count, void *problem, const Bounds *bounds,
                     Effort *effort)
{
    Portfolio portfolio = portfolio_open(rows, count, problem, bounds, effort);
    while (portfolio_take_turn(&portfolio)) {
    }
    portfolio_close(&portfolio);
}
