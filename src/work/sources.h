/* The two things that are streamed: the records of a batch, and the puzzles of a pack. */
#pragma once

#include "api/generate/pack.h"
#include "work/stream.h"

typedef struct {
    Batch batch;
    Records records;
} BatchJobs;

Source batch_source(BatchJobs *jobs);

/* That source's `run`, for others whose jobs have a Batch as their context. */
bool batch_run(const Job *job, Task *task);

typedef struct PackJobs PackJobs;

/* NULL if there is no memory. The pack must outlive it. */
PackJobs *pack_jobs_open(Pack *pack, Budget *budget);
Source pack_source(PackJobs *jobs);
/* After the stream has been closed. `jobs` may be NULL. */
void pack_jobs_close(PackJobs *jobs);
