//> Putting jobs in a queue, and taking them out

/* Makes sure that pool__put cannot fail, for as long as the lock is held. */
static int pool__reserve(pool_executor *self, pool__queue *queue, const pool__job *job) {
#if POOL__HAS_RECORDS
    if (pool__reserve_record(self, job) != 0)
        return ENOMEM;
#else
    (void)self;
    (void)job;
#endif
    return pool__reserve_slot(queue);
}

/* Accepts the job into the queue, after which a worker may end it at any moment. */
static inline void pool__put(pool_executor *self, pool__queue *queue, pool__job job) {
#if POOL__HAS_RECORDS
    job = pool__keep(self, &job);
#endif
    pool__accept(self, &job);
#if POOL__HAS_THREADS_FIRST
    self->demand++;
#elif POOL__HAS_STEALING
    if (job.future)
        job.future->queue = queue;
#endif
    pool__push(queue, &job);
}

/* Gives the worker the first job. Works with or without the pool's lock, which always comes first.
 * Once the pool is stopping, what is queued belongs to pool_shutdown_now. */
static inline bool pool__take(pool_executor *self, pool__queue *queue, pool__worker *worker) {
    pool__acquire(&queue->take_lock);
    bool taken = !self->stopping && pool__pop(queue, &worker->job, &worker->task);
    if (taken)
        pool__toggle_running(worker->job.future);
    pool__release(&queue->take_lock);
    return taken;
}

static bool pool__evict_from(pool__queue *queue, pool__job *job) {
    pool__acquire(&queue->take_lock);
    bool taken = pool__pop(queue, job, job->task);
    pool__release(&queue->take_lock);
    return taken;
}

static bool pool__withdraw_from(pool__queue *queue, pool_future *future) {
    pool__acquire(&queue->take_lock);
    bool removed = pool__remove(queue, future);
    pool__release(&queue->take_lock);
    return removed;
}

#if POOL__HAS_METRICS
/* Since when its first job has waited, or POOL_FOREVER. */
static int64_t pool__oldest_in(pool__queue *queue) {
    pool__acquire(&queue->take_lock);
    const pool_task *first = pool__first_task(queue);
    int64_t since = first ? first->pool__waits_since : POOL_FOREVER;
    pool__release(&queue->take_lock);
    return since;
}
#endif
