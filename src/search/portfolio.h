/* Several engines that take turns on one puzzle, until its bounds meet.
 *
 * No method wins on every puzzle, and none can tell in advance whether it will. So each gets a
 * share of the work, and the next turn goes to the one that has had least for its share. Turns are
 * counts of work, never of time, so the same puzzle always gets the same answer. */
#pragma once

#include "search/bounds.h"

enum { PORTFOLIO_MAX_ENGINES = 12 };

/* `problem` is the puzzle's own struct, which all its engines share: the puzzle, the effort, the
 * answer that they add to, and whatever they tell each other. */
typedef struct {
    /* Called at the engine's first turn, so one that gets none costs nothing. Returns its state, or
     * NULL to retire. An engine that is refused memory halts the effort, here and in `run`: to go
     * on without it would make the answer depend on the memory at hand. */
    void *(*open)(void *problem);
    /* Searches for about `work` more units, at least one, or until the bounds are no longer open.
     * What it overspends comes out of its later turns. False to retire. */
    bool (*run)(void *state, uint64_t work);
    /* Called once if `open` gave a state, as soon as the engine retires. */
    void (*close)(void *state);
} Engine;

/* A row of a puzzle's table of engines. Earlier rows win ties, so they have the first turns. */
typedef struct {
    const Engine *engine;
    /* Its weight against the others, up to about 100, asked before every turn. With 0 it waits, and
     * is owed nothing for the wait. */
    int (*share)(const void *problem);
} EngineRow;

typedef struct {
    const EngineRow *rows;
    void *problem;
    const Bounds *bounds;
    Effort *effort;
    unsigned running; /* a bit for each row that has not retired; clear some to leave them out */
    /* Each engine waits as if it had spent this much already, so that one with a small share is not
     * opened for a puzzle that the others settle at once. May be set before the first turn. */
    uint64_t delay;
    void *states[PORTFOLIO_MAX_ENGINES];
    uint64_t clocks[PORTFOLIO_MAX_ENGINES]; /* work, divided by the share at the time */
} Portfolio;

Portfolio portfolio_open(const EngineRow *rows, size_t count, void *problem, const Bounds *bounds,
                         Effort *effort);
/* Gives one turn. False if there is none to give: the bounds are no longer open, or every engine
 * waits or has retired. */
bool portfolio_take_turn(Portfolio *portfolio);
/* Gives one engine a turn of a chosen length, such as a head start, and does not hold it against
 * its share. */
void portfolio_run(Portfolio *portfolio, size_t row, uint64_t work);
void portfolio_close(Portfolio *portfolio);

/* Opens, gives turns while there are any, and closes. */
void portfolio_solve(const EngineRow *rows, size_t count, void *problem, const Bounds *bounds,
                     Effort *effort);
