//> Queueing a job

/* Accepts the job if there is room. */
static inline int pool__enqueue(pool_executor *self, const pool__job *job) {
#if POOL__HAS_CAPACITY && POOL__HAS_LOANS
    if (self->lent_lane && !pool__has_room(self, job))
        pool__recall_loan(self); /* its jobs may have left their places */
#endif
#if POOL__HAS_CAPACITY
    if (!pool__has_room(self, job))
        return POOL__FULL;
#endif
#if POOL__HAS_LANES
    if (job->task->lane)
        return pool__enqueue_on_lane(self, job);
#endif
    int error = pool__reserve(self, &self->queue, job);
    if (!error) {
        pool__put(self, &self->queue, *job);
        pool__wake_worker(self);
    }
    return error;
}

/* Whether a new worker may run the job at once. */
static bool pool__may_start_worker_for(const pool_executor *self, const pool__job *job) {
#if POOL__HAS_LANES
    if (job->task->lane && !pool__is_first_in_line(job->task->lane))
        return false;
#else
    (void)job;
#endif
    return self->workers < self->max_size;
}
