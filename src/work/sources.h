/* The two things that are streamed: the records of a batch, and the puzzles of a pack. */
#pragma once

#include "work/stream.h"

typedef struct {
    Batch batch;
    Records records;
} BatchJobs;

Source batch_source(BatchJobs *jobs);

/* That source's `run`, for others whose jobs have a Batch as their context. */
bool batch_run(const Job *job, Task *task);
