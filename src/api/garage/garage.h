/* What the endpoints that take either puzzle do with a garage. */
#pragma once

#include "api/garage/named.h"
#include "api/reply/outcome.h"
#include "api/request/request.h"

/* Whole handlers, for a request that has any of the GARAGE_FIELDS. */
Handler solve_garage, check_garage, hint_garage, parse_garage;

/* Reads the request's GARAGE_FIELDS into a valid garage, in time linear in their size. */
bool read_garage(Request *request, NamedGarage *named);

/* The same for /parse, which may get an arrangement with no job. Then the garage has neither
 * `final` nor `is_exit`. */
bool read_garage_or_arrangement(Request *request, NamedGarage *named);

/* Reads the request's `actions` and plays them up to the first illegal one. The verdict has no
 * optimum yet. */
bool play_garage_actions(Request *request, const NamedGarage *named, GaragePlay *play,
                         Verdict *verdict);

/* The solver's plan, or no moves if it has none. */
GaragePlay play_of_answer(const Request *request, const NamedGarage *named,
                          const GarageAnswer *answer);
