//> Handing in, for a pool that can be full. The policy provides pool__apply_policy.

/* May let go of the lock. */
POOL__OUT_OF_LINE static int pool__saturate(
    pool_executor *self, const pool__job *job, int64_t deadline) {
    self->saturated++;
#if POOL__HAS_ON_SATURATED
    pool__frame frame;
    self->busy++;
    pool__step_out(self, &frame, NULL);
    pool__on_saturated(self, pool__task_of(job));
    pool__step_in(self, &frame);
    pool__rest(self);
    if (self->phase != POOL__OPEN)
        return ESHUTDOWN;
#endif
    return pool__apply_policy(self, job, deadline);
}

/* The deadline limits a policy that waits. May let go of the lock. */
static int pool__offer(pool_executor *self, const pool__job *job, int64_t deadline) {
    int error = pool__admit(self, job);
    return error == POOL__FULL ? pool__saturate(self, job, deadline) : error;
}

/* May let go of the lock. */
static int pool__try_offer(pool_executor *self, const pool__job *job, int64_t timeout) {
    /* The only worker would wait for itself. */
    bool is_hopeless = timeout == POOL_FOREVER && self->max_size == 1 && pool__own_worker(self);
    int error = pool__await_room(self, job, is_hopeless ? 0 : pool__deadline(timeout));
    if (error != ETIMEDOUT)
        return error;
    return is_hopeless ? EDEADLK : EAGAIN;
}

//> into fields
uint64_t saturated;
