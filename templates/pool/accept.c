//> Accepting a job

/* Whether the pool takes the job from this thread. */
static bool pool__may_accept(const pool_executor *self, const pool__job *job) {
#if POOL__HAS_GROUPS
    const pool__frame *frame = pool__frame_of(self);
    if (job->task->group && frame && frame->job && frame->job->task->group == job->task->group)
        return !self->stopping; /* a member may add members, after a shutdown too */
#endif
#if POOL__HAS_STEALING
    if (pool__serving_in(self))
        return !self->stopping; /* a worker keeps what it hands in, after a shutdown too */
#endif
    return self->phase == POOL__OPEN;
}

/* From here on the job is the pool's, and has exactly one end. No other thread can reach it yet. */
static void pool__accept(pool_executor *self, const pool__job *job) {
    pool__count(self, pool__own_worker(self), POOL__ACCEPTED);
#if POOL__HAS_TIMING
    pool__note_acceptance(self, job);
#endif
}

/* Called with the lock that the job would be put under. Whoever begins a detour then passes through
 * that lock, and so finds every job that missed it. */
static bool pool__meets_detour(pool_executor *self, const pool__job *job, int detour) {
    return !job->is_cleared && self->detour >= detour;
}
