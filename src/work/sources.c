#include "work/sources.h"

static Supply next_record(void *context, Job *job)
{
    BatchJobs *jobs = context;
    job->context = &jobs->batch;
    return records_next(&jobs->records, &job->record) ? SUPPLY_JOB : SUPPLY_END;
}

bool batch_run(const Job *job, Task *task)
{
    Buffer *output = &task->reply.body;
    const size_t size_before = output->size;
    task->input_bytes = job->record.text.size;
    batch_answer(job->context, &job->record, &task->effort, &task->reply);
    if (output->failed) {
        Problem problem;
        task_explain_failure(task, &problem);
        buffer_rewind(output, size_before);
        batch_refuse(job->context, &job->record, &problem, &task->reply);
    }
    return true;
}

Source batch_source(BatchJobs *jobs)
{
    return (Source){next_record, batch_run, jobs};
}

/* A pack's parts are drafted in parallel, but must be written one at a time and in order. No job
 * waits for that: it leaves its draft behind, and whichever job finishes the part that is due also
 * writes those that are ready after it. */

enum { MOST_DRAFTS = 256 };

typedef struct {
    Arena arena;
    PackPart *part; /* NULL until it is ready */
} PartDraft;

struct PackJobs {
    Pack *pack;
    Arena arena; /* holds this */
    size_t issued;
    pthread_mutex_t lock;
    size_t written;
    PartDraft drafts[MOST_DRAFTS]; /* a ring, from the part that is due */
};

static Supply next_part(void *context, Job *job)
{
    PackJobs *jobs = context;
    if (jobs->issued == pack_part_count(jobs->pack))
        return SUPPLY_END;
    pthread_mutex_lock(&jobs->lock);
    const bool has_room = jobs->issued < jobs->written + MOST_DRAFTS;
    pthread_mutex_unlock(&jobs->lock);
    if (!has_room)
        return SUPPLY_LATER;
    *job = (Job){.context = jobs, .index = jobs->issued++};
    return SUPPLY_JOB;
}

/* Returns the part again if it is the one that is due. */
static PackPart *leave_draft(PackJobs *jobs, size_t index, PackPart *part)
{
    pthread_mutex_lock(&jobs->lock);
    jobs->drafts[index % MOST_DRAFTS].part = part;
    const bool is_due = index == jobs->written;
    pthread_mutex_unlock(&jobs->lock);
    return is_due ? part : NULL;
}

/* Drops the part that was due, and returns the next if it is ready. */
static PackPart *next_draft(PackJobs *jobs)
{
    pthread_mutex_lock(&jobs->lock);
    PartDraft *draft = &jobs->drafts[jobs->written++ % MOST_DRAFTS];
    arena_release_all(&draft->arena);
    draft->part = NULL;
    PackPart *next = jobs->drafts[jobs->written % MOST_DRAFTS].part;
    pthread_mutex_unlock(&jobs->lock);
    return next;
}

static bool run_part(const Job *job, Task *task)
{
    PackJobs *jobs = job->context;
    Effort *effort = &task->effort;
    const Effort fresh = *effort;
    PackPart *part =
        pack_draft(jobs->pack, job->index, effort, &jobs->drafts[job->index % MOST_DRAFTS].arena);
    task->reply.body.failed |= !part;
    for (part = leave_draft(jobs, job->index, part); part; part = next_draft(jobs)) {
        Effort own = fresh;
        const bool goes_on = pack_write(jobs->pack, part, &own, &task->reply);
        effort->states += own.states;
        if (own.halt == HALT_FAULT)
            effort_fault(effort, own.fault);
        if (!goes_on)
            return false;
    }
    return true;
}

PackJobs *pack_jobs_open(Pack *pack, Budget *budget)
{
    Arena arena = {.budget = budget};
    PackJobs *jobs = arena_take(&arena, 1, sizeof *jobs);
    if (!jobs)
        return NULL;
    *jobs = (PackJobs){.pack = pack, .arena = arena, .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < MOST_DRAFTS; i++)
        jobs->drafts[i].arena.budget = budget;
    return jobs;
}

Source pack_source(PackJobs *jobs)
{
    return (Source){next_part, run_part, jobs};
}

void pack_jobs_close(PackJobs *jobs)
{
    if (!jobs)
        return;
    for (size_t i = 0; i < MOST_DRAFTS; i++)
        arena_release_all(&jobs->drafts[i].arena);
    arena_release_all(&jobs->arena);
}
