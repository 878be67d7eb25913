//> The taking end of a first-in, first-out or priority queue, with its lock.

/* Takes a job to run. Works with or without the pool's lock, which always comes first. Once the
 * pool is stopping, what is queued belongs to pool_shutdown_now. */
static bool pool__take(pool_executor *self, pool__queue *queue, pool__job *job) {
    pool__acquire(&queue->take_lock);
    bool taken = !self->stopping && pool__pop(queue, job);
    if (taken)
        pool__toggle_running(job->future);
    pool__release(&queue->take_lock);
    return taken;
}

static bool pool__evict_from(pool__queue *queue, pool__job *job) {
    pool__acquire(&queue->take_lock);
    bool taken = pool__pop(queue, job);
    pool__release(&queue->take_lock);
    return taken;
}

static bool pool__revoke_from(pool__queue *queue, pool_future *future) {
    pool__acquire(&queue->take_lock);
    bool removed = pool__remove(queue, future);
    pool__release(&queue->take_lock);
    return removed;
}

static size_t pool__queued_in(pool__queue *queue) {
    pool__acquire(&queue->take_lock);
    size_t length = pool__queue_length(queue);
    pool__release(&queue->take_lock);
    return length;
}
