//> One queue that all workers share

static int pool__open_family(pool_executor *self) {
#if POOL__HAS_CAPACITY
    return pool__open_queue(&self->queue, self->context, self->capacity);
#else
    pool__open_queue(&self->queue, self->context);
    return pool__reserve_slot(&self->queue);
#endif
}

static void pool__close_family(pool_executor *self) {
    pool__close_queue(&self->queue);
}

static size_t pool__queued(pool_executor *self) {
    return pool__length(&self->queue);
}

static bool pool__is_empty(pool_executor *self) {
    return pool__queued(self) == 0;
}

/* The jobs that wait for nothing but a worker. */
static size_t pool__backlog(pool_executor *self) {
#if POOL__HAS_HELD_JOBS
    return pool__queued(self) + self->ready_count;
#else
    return pool__queued(self);
#endif
}

/* Needs no lock, though the answer may be stale. */
static bool pool__has_work(pool_executor *self) {
#if POOL__HAS_HELD_JOBS
    if (self->has_ready)
        return true;
#endif
    return !pool__is_empty(self);
}

/* No wake-up is lost, because whenever the lock is free this holds: if a job is queued and a
 * worker sleeps, then another is spinning, as the searcher, or has been woken. Either takes the
 * lock again, and if it leaves a job behind, it wakes the next. */
static bool pool__wake_worker(pool_executor *self) {
    return self->has_searcher || pool__wake_idle(self);
}

#if POOL__HAS_LATE_STARTS && POOL__HAS_THREADS_FIRST
static bool pool__lacks_worker(const pool_executor *self) {
    return self->workers < self->max_size && self->workers < self->demand;
}
#elif POOL__HAS_LATE_STARTS
static bool pool__lacks_worker(const pool_executor *self) {
    return self->workers < self->core_size || self->workers == 0;
}
#endif

/* For a job that has left the queue, and not for a worker. */
static void pool__note_taken_back(pool_executor *self) {
#if POOL__HAS_THREADS_FIRST
    self->demand--;
#endif
#if POOL__HAS_CAPACITY
    pool__offer_room(self);
#elif !POOL__HAS_THREADS_FIRST
    (void)self;
#endif
}

static bool pool__evict(pool_executor *self, pool__job *job) {
    if (!pool__evict_from(&self->queue, job))
        return false;
    pool__note_taken_back(self);
    return true;
}

static bool pool__withdraw(pool_executor *self, pool_future *future) {
    if (!pool__withdraw_from(&self->queue, future))
        return false;
    pool__note_taken_back(self);
    return true;
}

#if POOL__HAS_METRICS
static int64_t pool__oldest_queued(pool_executor *self) {
    return pool__oldest_in(&self->queue);
}
#endif

//> into fields
bool has_searcher; /* a worker is spinning on the queue */
pool__queue queue;
#if POOL__HAS_THREADS_FIRST
/* Jobs that are queued, ready or on a worker. A worker lowers it, without the lock, before the
 * future is done, so a loop of submit and get does not grow the pool. */
_Alignas(POOL__CACHE_LINE) atomic_size_t demand;
unsigned starting_with_job;
#endif
