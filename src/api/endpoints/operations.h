/* The seam between a front end (HTTP or the command line) and the puzzles: bytes of a request in,
 * bytes of a reply out. */
#pragma once

#include "api/call.h"
#include "api/reply/reply.h"
#include "api/request/fields.h"
#include "search/effort.h"

/* Reads the call, brings `effort->deadline_ns` forward to its time limit, and appends a whole
 * reply; in a batch, one line. If memory runs out before
 * or after the search, the reply's body is marked as failed. */
typedef void Endpoint(const Call *call, Effort *effort, Reply *reply);

Endpoint endpoint_solve, endpoint_garage, endpoint_check, endpoint_parse;
Endpoint endpoint_hint, endpoint_analyze, endpoint_generate, endpoint_picture;

#define PUZZLE_FIELDS (BOARD_FIELDS | GARAGE_FIELDS)
#define CHECK_FIELDS (PUZZLE_FIELDS | FIELDS(FIELD_ACTIONS, FIELD_OPTIMUM))
#define PICTURE_FIELDS (PUZZLE_FIELDS | ONLY(FIELD_ACTIONS) | ONLY(FIELD_SOLVE))

/* The routes and the commands both follow from these. */
typedef struct {
    const char *name; /* the path without its slash, and the command */
    Endpoint *endpoint;
    FieldSet fields;               /* that it takes, besides the common ones */
    const char *summary, *columns; /* for the help: what it does, and what is in one of its rows */
    bool has_batch;                /* also served at /NAME/batch */
    bool takes_get;                /* the query may be the whole request */
} Operation;

/* The first without a name ends them. */
extern const Operation operations[];

/* Call once, before any thread starts. */
void endpoints_init(void);
