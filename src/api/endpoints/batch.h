/* A batch: a file of many puzzles, answered with a line each. */
#pragma once

#include "api/endpoints/operations.h"
#include "api/reply/problem.h"
#include "api/request/records/records.h"

/* What the records of one batch share. */
typedef struct {
    const Operation *operation;
    Call call; /* the query gives each record's defaults */
    size_t max_line_bytes;
} Batch;

/* The records of a file, or of its start, as boards or as garages. */
Records batch_records(const Batch *batch, Text text, bool has_more);

/* Whether the query is sound. If not, the reply holds the refusal, so that it comes only once. */
bool batch_accepts_query(const Batch *batch, Effort *effort, Reply *reply);

/* The same for the query and for the call's body, which must be the whole file. */
bool batch_accepts(const Batch *batch, Records records, size_t max_records, Effort *effort,
                   Reply *reply);

/* Each appends one line. If memory runs out, the reply's body is marked as failed. */
void batch_answer(const Batch *batch, const BatchRecord *record, Effort *effort, Reply *reply);
void batch_refuse(const Batch *batch, const BatchRecord *record, const Problem *problem,
                  Reply *reply);
