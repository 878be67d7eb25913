//> The counters

/* Ends are read before what has been accepted, so that none is ahead of its task. `active` is what
 * remains, so that workers need not keep it. */
static void pool__read_counts(pool_executor *self, pool_stats *stats) {
    stats->failed = pool__total(self, POOL__FAILURE);
    stats->completed = pool__total(self, POOL__COMPLETED);
    stats->dropped = pool__total(self, POOL__DROP);
    stats->queued = pool__queued(self);
#if POOL__HAS_ON_THREAD_START
    pool__lock(&self->lock); /* under which the job of a failed start counts twice */
    stats->accepted = pool__accepted(self);
    pool__unlock(&self->lock);
#else
    stats->accepted = pool__accepted(self);
#endif
    size_t unfinished = (size_t)(stats->accepted - stats->completed - stats->dropped);
    stats->queued = stats->queued < unfinished ? stats->queued : unfinished;
    stats->active = unfinished - stats->queued;
}

/* Unless runs nest, at most so many tasks are active. */
static size_t pool__threads_at_work(const pool_executor *self) {
    return pool__number_of(POOL__BUSY, self->idle) + self->holds / POOL__HOLD;
}

pool_stats pool_get_stats(pool_executor *self) {
    pool_stats stats = {0};
    if (pool__is_inherited(self))
        return stats;
#if POOL__HAS_GROUPS
    pool__enforce_limits(self);
#endif
    pool__read_counts(self, &stats);
    size_t at_work = pool__threads_at_work(self);
    if (stats.active > at_work) {
        /* Either runs nest, or tasks have come and gone while they were counted. */
        pool_stats before = stats;
        pool__read_counts(self, &stats);
        if (at_work == 0 || stats.active != before.active || stats.accepted != before.accepted)
            stats.active = stats.active < at_work ? stats.active : at_work;
    }
    stats.rejected = pool__total(self, POOL__REJECTION);
#if POOL__HAS_POLICY
    stats.saturated = pool__total(self, POOL__SATURATION);
#endif
#if POOL__HAS_STEALING
    stats.stolen = pool__total(self, POOL__THEFT);
#endif
#if POOL__HAS_TIMERS
    pool__count_runs(self, &stats);
#endif
#if POOL__HAS_METRICS
    stats.oldest_wait = pool__oldest_wait(self);
    stats.longest_run = pool__longest_run(self);
#endif
    pool__lock(&self->lock);
    stats.workers = self->workers;
    stats.peak_workers = self->peak_workers > self->workers ? self->peak_workers : self->workers;
    stats.core_size = self->core_size;
    stats.max_size = self->max_size;
    pool__unlock(&self->lock);
    return stats;
}

//> into declarations
pool_stats pool_get_stats(pool_executor *pool);
