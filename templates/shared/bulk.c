//> Queueing many tasks at once

/* How many of the first tasks are valid, and need no record. Needs no lock. */
static size_t pool__count_plain(const pool_task *tasks, size_t count) {
    for (size_t i = 0; i < count; i++) {
#if POOL__HAS_RECORDS
        if (pool__needs_record(&tasks[i]))
            return i;
#endif
        if (!pool__is_valid(&tasks[i]))
            return i;
    }
    return count;
}

/* Accepts as many of these valid, plain tasks as pool__admit would simply queue, but no more than
 * fit in one chunk. Returns how many. */
static size_t pool__admit_bulk(pool_executor *self, const pool_task *tasks, size_t count) {
    pool__queue *queue = &self->queue;
    if (self->phase != POOL__OPEN || !pool__has_its_workers(self))
        return 0;
    size_t slots = queue->back.chunk ? (size_t)(queue->back.limit - queue->back.slot) : 0;
    count = count < slots ? count : slots;
#if POOL__HAS_CAPACITY
    size_t limit = pool__limit_for(self, &(pool__job){.task = NULL});
    if (count > limit || !pool__is_shorter(queue, limit - count + 1))
        return 0;
#endif
    pool__slot *slot = queue->back.slot;
    for (size_t i = 0; i < count; i++)
        pool__copy_task(&slot[i].task, &tasks[i]);
    queue->back.slot += count;
    pool__count_in(self, count);
    pool__count_puts(queue, count);
    for (size_t i = 0; i < count && self->idle.first; i++)
        pool__wake_worker(self);
    return count;
}
