//> A task on its way through the pool.

typedef struct pool__job {
    pool_task task; /* unset if there is a future, which holds the task */
    pool_future *future; /* may be NULL */
    //> insert job fields
} pool__job;

static const pool_task *pool__task_of(const pool__job *job) {
    return job->future ? &job->future->task : &job->task;
}

/* An outcome beside the errno values: there is no room for the job. */
enum { POOL__FULL = -1 };

//> insert dispatch
