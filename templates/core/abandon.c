//> With thread hooks, a job can be queued for a worker that then fails to start.

/* Drops what no worker is left to run. May let go of the lock. */
static void pool__abandon_queue(pool_executor *self) {
    for (pool__job job; self->workers == 0 && !self->stopping && pool__evict(self, &job);)
        pool__drop(self, &job, POOL_CANCELLED);
}
