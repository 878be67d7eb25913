//> A priority queue: the highest priority first, equals in order of arrival.

/* Needs no lock, though the answer may be stale. */
static bool pool__queue_is_empty(pool__queue *queue) {
    return atomic_load(&queue->length) == 0;
}

static size_t pool__queue_length(pool__queue *queue) {
    return atomic_load(&queue->length);
}

static bool pool__outranks(const pool__entry *one, const pool__entry *other) {
    if (one->priority != other->priority)
        return one->priority > other->priority;
    return one->arrival < other->arrival;
}

static void pool__place(pool__queue *queue, size_t index, const pool__entry *entry) {
    queue->entries[index] = *entry;
    if (entry->job.future)
        entry->job.future->position = index + 1;
}

/* Moves the gap up or down to where the entry belongs, in a heap of the given length. */
static void pool__fill_gap(
    pool__queue *queue, size_t gap, const pool__entry *entry, size_t length) {
    const pool__entry *entries = queue->entries;
    for (; gap > 0 && pool__outranks(entry, &entries[(gap - 1) / 2]); gap = (gap - 1) / 2)
        pool__place(queue, gap, &entries[(gap - 1) / 2]);
    for (size_t child = 2 * gap + 1; child < length; gap = child, child = 2 * gap + 1) {
        if (child + 1 < length && pool__outranks(&entries[child + 1], &entries[child]))
            child++;
        if (!pool__outranks(&entries[child], entry))
            break;
        pool__place(queue, gap, &entries[child]);
    }
    pool__place(queue, gap, entry);
}

/* Called with the pool's lock. */
static int pool__push(pool__queue *queue, const pool__job *job) {
    pool__acquire(&queue->take_lock);
    int error = pool__make_room(queue);
    if (!error) {
        pool__entry entry = {pool__task_of(job)->priority, queue->arrivals++, *job};
        size_t last = atomic_fetch_add(&queue->length, 1);
        pool__fill_gap(queue, last, &entry, last + 1);
    }
    pool__release(&queue->take_lock);
    return error;
}

/* The rest is called with the take lock. */

static void pool__delete(pool__queue *queue, size_t index) {
    pool_future *future = queue->entries[index].job.future;
    if (future)
        future->position = 0;
    size_t length = atomic_fetch_sub(&queue->length, 1) - 1;
    if (index < length)
        pool__fill_gap(queue, index, &queue->entries[length], length);
#if POOL__HAS_ELASTIC_HEAP
    if (queue->room > POOL__LEAST_ROOM && length <= queue->room / 4)
        pool__set_room(queue, queue->room / 2); /* if that fails, the larger array still serves */
#endif
}

static bool pool__pop(pool__queue *queue, pool__job *job) {
    if (pool__queue_is_empty(queue))
        return false;
    *job = queue->entries[0].job;
    pool__delete(queue, 0);
    return true;
}

static bool pool__remove(pool__queue *queue, pool_future *future) {
    if (future->position == 0)
        return false;
    pool__delete(queue, future->position - 1);
    return true;
}
