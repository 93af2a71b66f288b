/* The fewest moves that do a garage's job, or the best that could be found and proven in time. */
#pragma once

#include "puzzles/garage/answer.h"
#include "search/portfolio.h"

typedef enum { GARAGE_METHOD_AUTO, GARAGE_METHOD_BFS } GarageMethod;

typedef struct {
    GarageMethod method;
    const GaragePlan *known;  /* a legal plan to beat; may be NULL */
    size_t lower_bound;       /* proven already */
    const EngineRow *engines; /* in place of the usual ones, to test or time some alone */
    size_t engine_count;
} GarageOptions;

/* The plan is taken from `arena`; all other memory is given back before this returns. */
GarageAnswer garage_solve(const Garage *garage, GarageOptions options, Effort *effort,
                          Arena *arena);
