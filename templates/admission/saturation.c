//> When the pool is full

/* The deadline limits a policy that waits. */
static int pool__saturate(pool_executor *self, pool__job *job, int answer, int64_t deadline) {
    if (POOL__KEEPS_STATS)
        pool__count(self, pool__own_worker(self), POOL__SATURATION);
#if POOL__HAS_NESTING
    /* What the policy runs here may hand in again, and so on without end. */
    if (pool__is_nested_too_deep(self))
        return POOL__BLOCKS ? EDEADLK : EAGAIN;
#endif
#if POOL__HAS_ON_SATURATED
    int error = pool__hold_and_check(self, job);
    if (error)
        return error;
    pool__frame frame;
    pool__step_out(self, &frame, NULL);
    pool__on_saturated(self, job->task);
    pool__leave(&frame);
    error = pool__hold_and_check(self, job);
    if (error)
        return error;
#endif
    return pool__apply_policy(self, job, answer, deadline);
}

/* For the try calls. Gives EAGAIN after the time-out. */
static int pool__admit_in_time(pool_executor *self, pool__job *job, int answer, int64_t timeout) {
    /* The only worker would wait for itself. */
    if (timeout == POOL_FOREVER && self->max_size == 1 && pool__own_worker(self))
        return EDEADLK;
    int error = pool__await_room(self, job, answer, pool__deadline_in(self, timeout));
    return error == ETIMEDOUT ? EAGAIN : error;
}
