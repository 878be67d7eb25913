//> One queue that all workers share.

static bool pool__has_work(pool_executor *self) {
    return !pool__queue_is_empty(&self->queue);
}

static bool pool__is_idle(pool_executor *self) {
    return self->busy == 0 && !pool__has_work(self);
}

static size_t pool__queued(pool_executor *self) {
    return pool__queued_in(&self->queue);
}

/* No wake-up is lost, because whenever the lock is free this holds: if a job is queued and a
 * worker sleeps, then another is spinning or has been summoned. Either takes the lock again, and if
 * it leaves a job behind, it summons the next. Until then, a put makes no system call. */
static void pool__summon(pool_executor *self) {
    if (!self->has_searcher && !self->has_summoned)
        self->has_summoned = pool__wake_one(self, &self->idle);
}

static int pool__enqueue(pool_executor *self, const pool__job *job) {
    int error = pool__push(&self->queue, job);
    if (error)
        return error;
    self->accepted++;
    pool__summon(self);
    return 0;
}

#if POOL__HAS_SHARED_QUEUE && POOL__HAS_CAPACITY
static void pool__offer_room(pool_executor *self) {
    if (!self->queue.room_wanted)
        return;
    self->queue.room_wanted = false;
    pool__wake_one(self, &self->awaiting_room);
}
#endif

/* Takes out the first job, which will not run. */
static bool pool__evict(pool_executor *self, pool__job *job) {
    if (!pool__evict_from(&self->queue, job))
        return false;
#if POOL__HAS_THREADS_FIRST
    self->demand--;
#endif
    return true;
}

static bool pool__revoke(pool_executor *self, pool_future *future) {
    if (!pool__revoke_from(&self->queue, future))
        return false;
#if POOL__HAS_THREADS_FIRST
    self->demand--;
#endif
#if POOL__HAS_SHARED_QUEUE && POOL__HAS_CAPACITY
    pool__offer_room(self);
#endif
    return true;
}

//> into fields
bool has_searcher; /* a worker is spinning on the queue */
bool has_summoned; /* one has been woken to look at it, and may wait long for a CPU */
pool__queue queue;
