//> The counters

/* Adds what the pool itself counts, and derives `active`, so that workers need not keep it. */
static void pool__add_counters(pool_executor *self, pool_stats *stats) {
    stats->workers = self->workers;
    stats->peak_workers = self->peak_workers;
    stats->core_size = self->core_size;
    stats->max_size = self->max_size;
#if POOL__HAS_ASSIGNMENT
    stats->accepted = self->accepted - self->jobs_on_trial;
#else
    stats->accepted = self->accepted;
#endif
    stats->completed += self->completed;
    stats->failed += self->failed;
    stats->dropped = self->dropped;
    stats->rejected = self->rejected;
    stats->queued = pool__all_queued(self);
    stats->active = (size_t)(stats->accepted - stats->completed - stats->dropped - stats->queued);
#if POOL__HAS_POLICY
    stats->saturated = self->saturated;
#endif
#if POOL__HAS_TIMERS
    stats->periodic_runs = self->periodic_runs;
    stats->missed_runs = self->missed_runs;
#endif
#if POOL__HAS_METRICS
    stats->oldest_wait = pool__oldest_wait(self);
#endif
}

pool_stats pool_get_stats(pool_executor *self) {
    pool_stats stats = {0};
    if (pool__is_inherited(self))
        return stats;
#if POOL__HAS_QUICK_ENDS
    /* There may be thousands of seats, so they are read without the lock, unless that shows. */
    pool__add_tallies(self, &stats);
#endif
    pool__lock(self);
    pool__add_counters(self, &stats);
#if POOL__HAS_QUICK_ENDS
    if (stats.active > self->busy) {
        stats = (pool_stats){0};
        pool__add_tallies(self, &stats);
        pool__add_counters(self, &stats);
    }
#endif
    if (stats.active > self->busy) /* tasks have ended since they were tallied */
        stats.active = self->busy;
    pool__unlock(self);
    return stats;
}

//> into declarations
pool_stats pool_get_stats(pool_executor *pool);
