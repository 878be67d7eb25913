//> When a pool that grows before it queues starts a worker.

/* Whether a job lacks a worker, counting any that the caller has just added to `demand`. */
static bool pool__wants_worker(const pool_executor *self) {
    return self->workers < self->max_size &&
        (self->workers < self->core_size || self->workers < self->demand);
}

//> into fields
/* Jobs that are queued or on a worker. A worker lowers it, without the lock, before the future is
 * done, so a loop of submit and get does not grow the pool. */
_Alignas(POOL__CACHE_LINE) atomic_size_t demand;
