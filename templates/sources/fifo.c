//> The queue: first in, first out

static bool pool__open_queue(pool_executor *self) {
    pool__open_ring(&self->queue, self->context, &self->readers, 1);
#if POOL__HAS_CAPACITY
    return pool__reserve_chunks(&self->queue, self->capacity + self->core_size, self->core_size);
#elif POOL__HAS_HANDOFF && POOL__HAS_PRESTART
    return pool__reserve_chunks(&self->queue, self->core_size, self->core_size);
#else
    return pool__extend_ring(&self->queue, true);
#endif
}

static void pool__close_queue(pool_executor *self) {
    pool__close_ring(&self->queue);
}

/* Accepts the job, which the ring's tail counts. Gives 0, ENOMEM or POOL__DETOUR. */
static POOL__HOT int pool__enqueue(pool_executor *self, pool__job *job) {
    pool__spot spot;
    unsigned manner = POOL__MAY_ALLOCATE | (job->is_cleared ? 0 : POOL__HEEDS_DETOUR);
    int error = pool__claim_slot(&self->queue, manner, &spot);
    if (error)
        return error;
#if POOL__HAS_TIMING
    pool__note_acceptance(self, job);
#endif
#if POOL__HAS_PLACES
    if (job->future)
        job->future->place = job->place;
#endif
#if POOL__HAS_TRAILS
    pool__mark_slot(spot, job->future || !job->task->group ? NULL : &job->task->group->pool__trail);
#endif
#if POOL__HAS_MAX_WAIT
    pool__count_as_ready(self, job->task, job->future);
#endif
    pool__call_later(self, job);
    pool__fill_slot(&self->queue, spot, job);
    return 0;
}

static POOL__HOT bool pool__dequeue(pool_executor *self, pool__worker *worker) {
    return pool__take_from_ring(&self->queue, &worker->reader, &worker->job, &worker->task);
}

static size_t pool__queue_length(pool_executor *self) {
    return pool__ring_length(&self->queue);
}

static pool_future *pool__hunt_in_queue(pool_executor *self, pool__quarry quarry) {
    return pool__hunt_in_ring(&self->queue, quarry, &quarry.marks->in_queue);
}

static bool pool__evict_from_queue(pool_executor *self, pool__job *job, pool_task *buffer) {
    return pool__evict_from_ring(&self->queue, job, buffer);
}

static int64_t pool__oldest_in_queue(pool_executor *self) {
    return pool__oldest_in_ring(&self->queue);
}

//> into worker fields
pool__reader reader;

//> into settled fields
_Atomic(pool__reader *) readers; /* one for each seat */

//> into shared fields
pool__ring queue;
