//> Jobs that no worker will run

/* A job can be left for a worker that then fails to start. */
static bool pool__evict_stranded(pool_executor *self, pool__job *job, pool_task *buffer) {
#if POOL__HAS_GROUPS
    if (self->doomed.first) {
        *job = pool__withdraw_held(self, pool__first_held(&self->doomed));
        return true;
    }
#endif
    return pool__seated_threads(self) == 0 && !self->stopping && pool__evict_any(self, job, buffer);
}

/* A loop, since each end may make another job ready: a chain of them must not nest. The caller sees
 * to termination. May let go of the lock. */
POOL__RARE static void pool__drop_stranded(pool_executor *self) {
#if POOL__HAS_HELD_JOBS
    /* Nor may an end that comes back here, through a cancel: the outer loop will find the rest. */
    static _Thread_local const pool_executor *dropping_for;
    const pool_executor *outer = dropping_for;
    if (outer == self)
        return;
    dropping_for = self;
#endif
    self->busy++;
    pool_task buffer;
    for (pool__job job; pool__evict_stranded(self, &job, &buffer);)
        pool__end(self, job, POOL__DROPPED);
    self->busy--;
#if POOL__HAS_HELD_JOBS
    dropping_for = outer;
    if (self->ready_count > 0)
        pool__wake_worker(self); /* one has started meanwhile */
#endif
}
