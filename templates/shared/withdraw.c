//> Taking tasks back out of a queue: for pool_cancel and pool_shutdown_now.

/* Empties the queue of a stopping pool, as pool_shutdown_now promises. May let go of the lock. */
static size_t pool__drain(pool_executor *self, pool_task *pending, size_t room) {
    size_t count = 0;
    self->busy++;
    for (pool__job job; pool__evict(self, &job);) {
#if POOL__HAS_TIMERS
        if (job.period != 0) {
            pool__drop(self, &job, POOL_CANCELLED);
            continue;
        }
#endif
#if POOL__HAS_COMPLETIONS
        if (pool__is_post(job.future)) {
            pool__drop(self, &job, POOL_CANCELLED);
            continue;
        }
#endif
        if (pending && count < room) {
            pending[count] = *pool__task_of(&job);
            pool__count(self, POOL_CANCELLED);
            pool__finish(self, job.future, POOL_CANCELLED);
        } else {
            pool__drop(self, &job, POOL_CANCELLED);
        }
        count++;
    }
    pool__rest(self);
    return count;
}
