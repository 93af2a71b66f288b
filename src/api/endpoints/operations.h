/* The seam between a front end (HTTP or the command line) and the puzzles: bytes of a request in,
 * bytes of a reply out. */
#pragma once

#include "api/reply/reply.h"
#include "api/request/fields.h"
#include "search/effort.h"

/* The handlers in this folder. */
Handler solve_board, analyze_board, check_puzzle, hint_puzzle, parse_puzzle, picture_puzzle;

/* The routes and the commands both follow from these. */
typedef struct {
    const char *name; /* the path without its slash, and the command */
    Handler *handler;
    FieldSet fields;               /* that it takes, besides the common ones */
    const char *summary, *columns; /* for the help: what it does, and what is in one of its rows */
    bool has_batch;                /* also served at /NAME/batch */
    bool takes_get;                /* the query may be the whole request */
} Operation;

/* The first without a name ends them. */
extern const Operation operations[];

/* NULL if there is none. */
const Operation *operation_named(const char *name);

/* Reads the call, brings `effort->deadline_ns` forward to its time limit, and appends a whole
 * reply; in a batch, one line. If memory runs out before or after the search, the reply's body is
 * marked as failed. */
void operation_serve(const Operation *operation, const Call *call, Effort *effort, Reply *reply);

/* Call once, before any thread starts. */
void endpoints_init(void);
