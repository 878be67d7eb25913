//> The policy: the submitter waits for room

/* If workers waited, none might be left to make room. */
static int pool__apply_policy(pool_executor *self, pool__job *job, int answer, int64_t deadline) {
    if (!pool__own_worker(self))
        return pool__await_room(self, job, answer, deadline);
#if POOL__HAS_DEPENDENCIES
    if (job->after)
        return EDEADLK;
#endif
#if POOL__HAS_WORKER_RUNS && POOL__HAS_LANES
    if (self->max_size > 1 && !job->task->lane)
        return pool__run_on_submitter(self, job);
#elif POOL__HAS_WORKER_RUNS
    if (self->max_size > 1)
        return pool__run_on_submitter(self, job);
#endif
    return EDEADLK;
}
