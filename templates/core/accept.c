//> Accepting a job

/* Accepting is not queueing. pool__check says whether the pool may take a job at all, and its
 * family whether there is room. pool__accept then makes it the pool's, before any other thread can
 * reach it. From there on it has exactly one end, unless its own new worker fails to start. */

/* 0, or why not. */
static int pool__check(pool_executor *self, const pool__job *job) {
    POOL__ASSERT_HELD(&self->lock);
#if POOL__HAS_STEALING
    /* A worker keeps what it hands in, after a shutdown too. */
    if (self->phase != POOL__OPEN && (self->stopping || !pool__serving_in(self)))
        return ESHUTDOWN;
#else
    if (self->phase != POOL__OPEN)
        return ESHUTDOWN;
#endif
#if POOL__HAS_GROUPS
    if (job->task->group && pool__is_called_off(self, job->task->group))
        return ECANCELED;
#endif
#if POOL__HAS_LANES
    if (job->task->lane)
        return pool__check_lane(job);
#elif !POOL__HAS_GROUPS
    (void)job;
#endif
    return 0;
}

static void pool__count_in(pool_executor *self, size_t jobs) {
    POOL__ASSERT_HELD(&self->lock);
    self->accepted += jobs;
}

static void pool__accept(pool_executor *self, const pool__job *job) {
    pool__count_in(self, 1);
#if POOL__HAS_CHECKS
    pool__note_acceptance(self, job->future);
#endif
#if POOL__HAS_TIMING
    job->task->pool__waits_since = pool__time(self);
#endif
#if POOL__HAS_TRACE
    pool__sample_queue(self, job->task->pool__waits_since);
#endif
#if POOL__HAS_GROUPS
    if (job->task->group)
        pool__join_group(self, job->future);
#elif !POOL__HAS_TIMING
    (void)job;
#endif
}
