//> Ready jobs

/* Jobs that a gate has let through wait in a ring of their own, which takes turns with the queue.
 * They have been accepted, so a lack of memory must not stop them: then they spill into a list. */

static bool pool__open_ready(pool_executor *self) {
    pool__open_ring(&self->ready, self->context, &self->readers, 2);
#if POOL__HAS_LIMITED_ROOM
    /* Little more than the workers can use. The list does for the rest. */
    return pool__reserve_chunks(&self->ready, 16 * (size_t)self->core_size, self->core_size);
#else
    return true;
#endif
}

static void pool__make_ready(pool_executor *self, pool_future *future) {
#if POOL__HAS_MAX_WAIT
    pool__note_readiness(self, future);
#endif
#if POOL__HAS_EXEMPT_PLACES
    pool__place_as_ready(self, future);
#endif
    pool__spot spot;
    if (self->spill_length == 0 && pool__draw_slot(&self->ready, !self->ready.reserve, &spot)) {
        pool__put_future(&self->ready, spot, future);
        return;
    }
    pool__lock(&self->spill_lock);
    pool__append(&self->spill, &future->link);
    future->is_spilled = true;
    self->spill_length++;
    pool__unlock(&self->spill_lock);
}

/* Called with the spill's lock. */
static void pool__unspill(pool_executor *self, pool_future *future) {
    pool__unlink(&self->spill, &future->link);
    future->is_spilled = false;
    self->spill_length--;
}

static bool pool__take_spilled(pool_executor *self, pool__job *job, bool to_run) {
    if (self->spill_length == 0)
        return false;
    pool__lock(&self->spill_lock);
    /* Those in the ring came first. */
    bool must_wait = to_run && (self->stopping || pool__ring_length(&self->ready) > 0);
    pool_future *first = must_wait ? NULL : pool__future_at(self->spill.first);
    if (first) {
        pool__unspill(self, first);
        *job = pool__job_of(first);
    }
    pool__unlock(&self->spill_lock);
    return first;
}

static bool pool__take_ready(pool_executor *self, pool__worker *worker) {
    return pool__take_from_ring(&self->ready, &worker->reader, &worker->job, &worker->task) ||
        pool__take_spilled(self, &worker->job, true);
}

static bool pool__evict_ready(pool_executor *self, pool__job *job, pool_task *buffer) {
    return pool__evict_from_ring(&self->ready, job, buffer) || pool__take_spilled(self, job, false);
}

static pool_future *pool__hunt_in_ready(pool_executor *self, pool__quarry quarry) {
    pool_future *future = pool__hunt_in_ring(&self->ready, quarry, &quarry.marks->in_ready);
    if (future)
        return future;
    pool__lock(&self->spill_lock);
    future = pool__find_quarry(&self->spill, quarry);
    if (future)
        pool__unspill(self, future);
    pool__unlock(&self->spill_lock);
    return future;
}

static size_t pool__ready_length(pool_executor *self) {
    return pool__ring_length(&self->ready) + self->spill_length;
}

/* Also for a job in the queue. */
static bool pool__withdraw_ready(pool_executor *self, pool_future *future) {
    if (pool__withdraw_from_ring(future))
        return true;
    pool__lock(&self->spill_lock);
    bool is_spilled = future->is_spilled;
    if (is_spilled)
        pool__unspill(self, future);
    pool__unlock(&self->spill_lock);
    return is_spilled;
}

static int64_t pool__oldest_ready(pool_executor *self) {
    pool__lock(&self->spill_lock);
    const pool_future *first = pool__future_at(self->spill.first);
    int64_t since = first ? first->task.pool__waits_since : POOL_FOREVER;
    pool__unlock(&self->spill_lock);
    return pool__sooner(since, pool__oldest_in_ring(&self->ready));
}

//> into future flags
bool is_spilled;

//> into shared fields
pool__ring ready;
_Alignas(POOL__CACHE_LINE) pool__mutex spill_lock;
pool__list spill;
atomic_size_t spill_length; /* also read without that lock */
