//> The policy: drop the task that has waited longest

static bool pool__evict_if_full(pool_executor *self, pool__job *victim) {
    pool__acquire(&self->queue.take_lock);
    bool evicted = pool__length(&self->queue) == self->capacity &&
        pool__pop(&self->queue, victim, victim->task);
    pool__release(&self->queue.take_lock);
#if POOL__HAS_THREADS_FIRST
    self->demand -= evicted;
#endif
    return evicted;
}

/* May let go of the lock. */
static int pool__apply_policy(pool_executor *self, const pool__job *job, int64_t deadline) {
    (void)deadline;
    pool_task buffer;
    pool__job victim = {.task = &buffer};
    for (;;) {
#if POOL__HAS_RECORDS
        if (pool__reserve_record(self, job) != 0)
            return ENOMEM;
#endif
        bool evicted = pool__evict_if_full(self, &victim);
        /* A place that is free but claimed is taken: evicting would not make another. */
        if (evicted || self->claimant) {
            pool__reserve_slot(&self->queue); /* a bounded queue has one for every place */
            pool__put(self, &self->queue, *job); /* first, so that no one else gets the place */
            pool__wake_worker(self);
            if (evicted)
                pool__drop(self, victim);
            return 0;
        }
        int error = pool__admit(self, job);
        if (error != POOL__FULL)
            return error;
    }
}
