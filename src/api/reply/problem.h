/* Why a request is refused, as an RFC 9457 problem object. */
#pragma once

#include "api/id.h"
#include "api/reply/reply.h"
#include "api/sentence.h"
#include "puzzles/lot/lot.h"

typedef enum {
    PROBLEM_MALFORMED_JSON,
    PROBLEM_EMPTY_BODY,
    PROBLEM_BAD_REQUEST,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_BODY_TOO_LARGE,
    PROBLEM_INVALID_FIELD,
    PROBLEM_UNKNOWN_FIELD,
    PROBLEM_INVALID_BOARD,
    PROBLEM_NO_TARGET,
    PROBLEM_AMBIGUOUS_TARGET,
    PROBLEM_INVALID_EXIT,
    PROBLEM_GARAGE_MISMATCH,
    PROBLEM_TOO_LARGE,
    PROBLEM_SOLVER_FAULT,
    PROBLEM_OVERLOADED,
} ProblemCode;

enum { PROBLEM_MAX_CELLS = 2 * LOT_MAX_SIDE };

/* It needs no memory of its own, and no clearing before `problem_set`. */
typedef struct {
    ProblemCode code;
    char detail[sizeof(Sentence)];
    char pointer[256]; /* a JSON pointer, or empty */
    Id id;             /* the request's */
    Text grid;         /* as JSON, the cells of the board as they were read; or empty */
    int cell_count;
    Cell cells[PROBLEM_MAX_CELLS];
} Problem;

/* The detail names the cause and the fix. Always false, so that a reader can return it. */
__attribute__((format(printf, 3, 4))) bool problem_set(Problem *problem, ProblemCode code,
                                                       const char *format, ...);

/* Adds a sentence to the detail. */
void problem_add_advice(Problem *problem, const char *advice);

/* Marks a cell as at fault, if there is room. */
void problem_add_cell(Problem *problem, Cell cell);

/* Appends the problem as the call wants it: an object, a line of a batch, or text. */
void problem_write(const Problem *problem, const Call *call, Reply *reply);
