//> The policy: the submitter waits for room

/* Lets go of the lock. */
static int pool__apply_policy(pool_executor *self, const pool__job *job, int64_t deadline) {
    if (!pool__own_worker(self))
        return pool__await_room(self, job, deadline);
        /* If workers waited for room, none might be left to make it. */
#if POOL__HAS_WORKER_RUNS && POOL__HAS_LANES
    if (job->task->lane)
        return EDEADLK;
#endif
#if POOL__HAS_WORKER_RUNS
    if (self->max_size > 1) {
        pool__accept(self, job);
        pool__run_here(self, job);
        return 0;
    }
#endif
    return EDEADLK;
}
