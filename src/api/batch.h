/* A batch: a body with a request on each line, answered with a line each. */
#pragma once

#include "api/endpoint.h"
#include "api/reply/problem.h"

/* A run of whole lines. */
typedef struct {
    Text text;
    size_t number; /* of the first, from 1 */
    char ending;   /* LF, or CR in a body that has no LF */
} Lines;

/* What the lines of one batch share. */
typedef struct {
    Endpoint *endpoint;
    Call call; /* the query gives each line's defaults */
    size_t max_line_bytes;
} Batch;

/* Whether the body as a whole may be answered. */
bool batch_accepts(Text body, size_t max_requests, Problem *problem);

Lines lines_of(Text body);

/* Takes up to `count` lines, blank ones included, off the front. */
Lines lines_cut(Lines *lines, size_t count);

/* Answers lines and takes them off the front, until none is left or enough is done to be
 * sent. Each line has the whole of `effort`'s allowance. Returns false on meeting a line that
 * needs more work or memory, which then stays first. */
bool batch_answer_easy(const Batch *batch, Lines *lines, Effort *effort, Reply *reply);

/* Answers the first line however its search ends, and takes it off. */
void batch_answer_hard(const Batch *batch, Lines *lines, Effort *effort, Reply *reply);
