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
    //> insert tallies
    //> insert stats
    /* Derived, so that workers need not keep it. Tasks may have ended since they were tallied. */
    uint64_t active = stats.accepted - stats.completed - stats.dropped - stats.queued;
    stats.active = active < self->busy ? (size_t)active : self->busy;
    pool__unlock(self);
    return stats;
}

//> into declarations
pool_stats pool_get_stats(pool_executor *pool);
