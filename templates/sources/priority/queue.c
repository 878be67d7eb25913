//> The queue: the highest priority first

/* A later task may overtake, so this is the one queue with a lock that every task takes. */

/* Called with that lock, as is the next. */
static void pool__push(pool_executor *self, pool_future *future) {
#if POOL__HAS_LANES
    if (!pool__line_up(future))
        pool__add_to_levels(&self->queue, future);
#else
    pool__add_to_levels(&self->queue, future);
#endif
#if POOL__HAS_METRICS
    pool__append(&self->arrivals, &future->arrival);
#endif
    future->is_queued = true;
#if POOL__HAS_LANES
    self->sought += future->task.lane != NULL;
#endif
    self->sought += pool__is_post(future);
    self->queue_length++;
}

static void pool__pull(pool_executor *self, pool_future *future) {
    future->is_queued = false;
#if POOL__HAS_LANES
    pool__leave_line(&self->queue, future);
#else
    pool__remove_from_levels(&self->queue, future);
#endif
#if POOL__HAS_METRICS
    pool__unlink(&self->arrivals, &future->arrival);
#endif
    /* A reader that misses this only looks in vain. */
    atomic_store_explicit(&self->queue_length, self->queue_length - 1, memory_order_relaxed);
}

/* Accepts the job. Gives 0, ENOMEM or POOL__DETOUR. */
static int pool__enqueue(pool_executor *self, pool__job *job) {
    if (!pool__give_record(self, job))
        return ENOMEM;
#if POOL__HAS_PLACES
    job->future->place = job->place;
#endif
    pool__lock(&self->queue_lock);
    bool is_detoured = pool__meets_detour(self, job, POOL__QUEUE_DETOUR);
    if (!is_detoured) {
        pool__push(self, job->future);
        pool__accept(self, job);
        pool__call_later(self, job);
    }
    pool__unlock(&self->queue_lock);
    return is_detoured ? POOL__DETOUR : 0;
}

/* For a job that a gate lets through. */
static void pool__make_ready(pool_executor *self, pool_future *future) {
#if POOL__HAS_EXEMPT_PLACES
    pool__place_as_ready(self, future);
#endif
    pool__lock(&self->queue_lock);
    pool__push(self, future);
    pool__unlock(&self->queue_lock);
}

static size_t pool__queue_length(pool_executor *self) {
    return self->queue_length;
}

static bool pool__pull_first(pool_executor *self, pool__job *job, bool to_run) {
    pool__lock(&self->queue_lock);
    pool_future *first = to_run && self->stopping ? NULL : pool__future_at(self->queue.list.first);
    if (first)
        pool__pull(self, first);
    pool__unlock(&self->queue_lock);
    if (first)
        *job = pool__job_of(first);
    return first;
}

static bool pool__dequeue(pool_executor *self, pool__worker *worker) {
    /* A look before the lock would cost a busy worker a second transfer of the line. */
    return (worker->is_busy || self->queue_length > 0) &&
        pool__pull_first(self, &worker->job, true);
}

static bool pool__evict_from_queue(pool_executor *self, pool__job *job, pool_task *buffer) {
    return pool__pull_first(self, job, false);
}

static pool_future *pool__hunt_in_queue(pool_executor *self, pool__quarry quarry) {
    pool__lock(&self->queue_lock);
    bool has_news = quarry.marks->in_queue != self->sought + 1;
#if POOL__HAS_LANES
    pool_future *future = has_news ? pool__find_contender(&self->queue.list, quarry) : NULL;
#else
    pool_future *future = has_news ? pool__find_quarry(&self->queue.list, quarry) : NULL;
#endif
    if (future)
        pool__pull(self, future);
    else
        quarry.marks->in_queue = self->sought + 1;
    pool__unlock(&self->queue_lock);
    return future;
}

static bool pool__withdraw_ready(pool_executor *self, pool_future *future) {
    pool__lock(&self->queue_lock);
    bool is_queued = future->is_queued;
    if (is_queued)
        pool__pull(self, future);
    pool__unlock(&self->queue_lock);
    return is_queued;
}

static int64_t pool__oldest_in_queue(pool_executor *self) {
    pool__lock(&self->queue_lock);
    pool__link *first = self->arrivals.first;
    int64_t since =
        first ? POOL__OWNER(first, pool_future, arrival)->task.pool__waits_since : POOL_FOREVER;
    pool__unlock(&self->queue_lock);
    return since;
}

//> into future fields
#if POOL__HAS_METRICS
pool__link arrival;
#endif

//> into future flags
bool is_queued;

//> into shared fields
_Alignas(POOL__CACHE_LINE) pool__mutex queue_lock;
atomic_size_t queue_length; /* also read without that lock */
pool__levels queue;
uint64_t sought; /* how many posts and tasks of lanes it has ever had */
#if POOL__HAS_METRICS
pool__list arrivals; /* the same futures, the oldest first */
#endif
