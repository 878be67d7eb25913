//> When the pool is full

/* The deadline limits a policy that waits. May let go of the lock. */
POOL__OUT_OF_LINE static int pool__saturate(
    pool_executor *self, const pool__job *job, int64_t deadline) {
    self->saturated++;
#if POOL__HAS_NESTING
    /* What the policy runs here may hand in again, and so on without end. */
    if (pool__is_nested_too_deep(self))
        return POOL__BLOCKS ? EDEADLK : EAGAIN;
#endif
#if POOL__HAS_ON_SATURATED
    pool__run_saturation_hook(self, job); /* lets go of the lock */
    int error = pool__check(self, job);
    if (error > 0)
        return error;
#endif
    return pool__apply_policy(self, job, deadline);
}

/* Returns EAGAIN after the time-out. May let go of the lock. */
static int pool__admit_in_time(pool_executor *self, const pool__job *job, int64_t timeout) {
    /* The only worker would wait for itself. */
    bool is_hopeless = timeout == POOL_FOREVER && self->max_size == 1 && pool__own_worker(self);
    int error = pool__await_room(self, job, is_hopeless ? 0 : pool__deadline(timeout));
    if (error != ETIMEDOUT)
        return error;
    return is_hopeless ? EDEADLK : EAGAIN;
}

//> into fields
uint64_t saturated;
