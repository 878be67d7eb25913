//> A pool that grows first is not saturated while a worker is on its way to the full queue.

/* Workers that have started, or are starting with a job that `demand` includes. */
static size_t pool__engaged_workers(pool_executor *self) {
    size_t count = self->workers - self->starting;
    if (self->starting > 0)
        for (const pool__worker *worker = self->seats; worker; worker = worker->next)
            count += worker->seated && worker->has_job;
    return count;
}

/* Whether the queue has room after all, or a free worker is about to make some. */
static bool pool__is_room_due(pool_executor *self) {
    size_t demand = self->demand; /* before the queue is read, so a take cannot hide a worker */
    return demand < pool__engaged_workers(self) + pool__queued(self) ||
        !pool__queue_is_full(&self->queue);
}
