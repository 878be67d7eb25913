//> Storage for a priority queue with a capacity: one array, made with the pool.

static int pool__open_queue(pool__queue *queue) {
    queue->entries = calloc(POOL__CAPACITY, sizeof(pool__entry));
    return queue->entries ? 0 : ENOMEM;
}

/* Needs no lock, though the answer may be stale. */
static bool pool__queue_is_full(pool__queue *queue) {
    return atomic_load(&queue->length) == POOL__CAPACITY;
}

static int pool__make_room(pool__queue *queue) {
    return pool__queue_is_full(queue) ? POOL__FULL : 0;
}
