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
