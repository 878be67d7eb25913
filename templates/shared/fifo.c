//> A first-in, first-out queue, on a ring or on chunks.

/* Needs no lock, though the answer may be stale. */
static bool pool__queue_is_empty(pool__queue *queue) {
    return atomic_load(&queue->takes) == atomic_load(&queue->puts);
}

/* Called with the pool's lock. */
static int pool__push(pool__queue *queue, const pool__job *job) {
    size_t puts = atomic_load_explicit(&queue->puts, memory_order_relaxed); /* ours to write */
    int error = pool__reach_back(queue, puts);
    if (error)
        return error;
    pool__slot *slot = queue->back++;
    if (job->future) {
        slot->held.kind = (pool_kind)POOL__KINDS;
        slot->held.future = job->future;
        job->future->slot = slot;
    } else {
        /* In the pieces that the caller has just written: a wider load would wait for them. */
        slot->task.kind = job->task.kind;
        slot->task.priority = job->task.priority;
        slot->task.args = job->task.args;
    }
    /* Publishes the slot to the load in pool__pop. */
    atomic_store_explicit(&queue->puts, puts + 1, memory_order_release);
    return 0;
}

/* The rest is called with the take lock. */

static void pool__pass_front(pool__queue *queue) {
    queue->front++;
    size_t takes = atomic_load_explicit(&queue->takes, memory_order_relaxed); /* ours to write */
    /* Gives the slot back, to whoever loads `takes` before a put. */
    atomic_store_explicit(&queue->takes, takes + 1, memory_order_release);
}

static bool pool__is_held(const pool__slot *slot) {
    return slot->held.kind == (pool_kind)POOL__KINDS;
}

POOL__RARE static void pool__pass_holes(pool__queue *queue) {
    for (; queue->holes > 0; queue->holes--) {
        const pool__slot *slot = pool__reach_front(queue);
        if (!pool__is_held(slot) || slot->held.future)
            return;
        pool__pass_front(queue);
    }
}

static bool pool__pop(pool__queue *queue, pool__job *job) {
    size_t takes = atomic_load_explicit(&queue->takes, memory_order_relaxed); /* ours to write */
    if (takes == queue->puts_seen) {
        queue->puts_seen = atomic_load(&queue->puts);
        if (takes == queue->puts_seen)
            return false;
    }
    const pool__slot *slot = pool__reach_front(queue);
    if (pool__is_held(slot)) {
        job->future = slot->held.future;
        job->future->slot = NULL;
    } else {
        job->future = NULL;
        job->task = slot->task;
    }
    pool__pass_front(queue);
    if (queue->holes > 0)
        pool__pass_holes(queue);
    return true;
}

/* Needs the pool's lock too. */
static bool pool__remove(pool__queue *queue, pool_future *future) {
    if (!future->slot)
        return false;
    future->slot->held.future = NULL;
    future->slot = NULL;
    queue->holes++;
    queue->puts_seen = atomic_load(&queue->puts); /* so that passing holes cannot overtake it */
    pool__pass_holes(queue);
    return true;
}

static size_t pool__queue_length(pool__queue *queue) {
    return atomic_load(&queue->puts) - atomic_load(&queue->takes) - queue->holes;
}
