//> The counters.

pool_stats pool_get_stats(pool_executor *self) {
    pool__lock(self);
    pool_stats stats = {
        .workers = self->workers,
        .peak_workers = self->peak_workers,
        .core_size = self->core_size,
        .max_size = self->max_size,
        .accepted = self->accepted,
        .completed = self->completed,
        .failed = self->failed,
        .dropped = self->dropped,
        .rejected = self->rejected,
    };
#if POOL__HAS_SHARED_QUEUE || POOL__HAS_STEALING
    for (pool__worker *worker = self->seats; worker; worker = worker->next) {
        stats.failed += worker->failed;
        stats.completed += worker->completed;
    }
#endif
#if POOL__HAS_TIMERS
    stats.periodic_runs = self->periodic_runs;
    stats.missed_runs = self->missed_runs;
#endif
#if POOL__HAS_STEALING
    for (pool__worker *worker = self->seats; worker; worker = worker->next)
        stats.stolen += worker->stolen;
#endif
#if !POOL__HAS_HANDOFF
    stats.queued = pool__queued(self);
#endif
#if POOL__HAS_POLICY
    stats.saturated = self->saturated;
#endif
    /* Derived, so that workers need not keep it. Tasks may have ended since they were tallied. */
    uint64_t active = stats.accepted - stats.completed - stats.dropped - stats.queued;
    stats.active = active < self->busy ? (size_t)active : self->busy;
    pool__unlock(self);
    return stats;
}

//> into declarations
pool_stats pool_get_stats(pool_executor *pool);
