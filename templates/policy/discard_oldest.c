//> Policy: drop the task that has waited longest.

static bool pool__evict_if_full(pool__queue *queue, pool__job *victim) {
    pool__acquire(&queue->take_lock);
    bool evicted = pool__queue_is_full(queue) && pool__pop(queue, victim);
    pool__release(&queue->take_lock);
    return evicted;
}

/* May let go of the lock. */
static int pool__apply_policy(pool_executor *self, const pool__job *job, int64_t deadline) {
    (void)deadline;
    pool__job victim;
    while (!pool__evict_if_full(&self->queue, &victim)) {
        int error = pool__admit(self, job);
        if (error != POOL__FULL)
            return error;
    }
    pool__enqueue(self, job); /* first, so that no one else gets the place */
    if (!pool__queue_is_full(&self->queue))
        pool__offer_room(self); /* cancelled tasks stood behind the victim */
    pool__drop(self, &victim, POOL_CANCELLED);
    return 0;
}
