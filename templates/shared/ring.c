//> Storage for a bounded first-in, first-out queue: one array, made with the pool.

static int pool__open_queue(pool__queue *queue) {
    queue->ring = calloc(POOL__CAPACITY, sizeof(pool__slot));
    if (!queue->ring)
        return ENOMEM;
    queue->back = queue->front = queue->ring;
    queue->back_limit = queue->front_limit = queue->ring + POOL__CAPACITY;
    return 0;
}

static void pool__close_queue(pool__queue *queue) {
    free(queue->ring);
}

/* Needs no lock, though the answer may be stale. */
static bool pool__queue_is_full(pool__queue *queue) {
    return atomic_load(&queue->puts) - atomic_load(&queue->takes) == POOL__CAPACITY;
}

/* Makes `back` a free slot. */
static int pool__reach_back(pool__queue *queue, size_t puts) {
    if (puts - queue->takes_seen == POOL__CAPACITY) {
        queue->takes_seen = atomic_load(&queue->takes);
        if (puts - queue->takes_seen == POOL__CAPACITY)
            return POOL__FULL;
    }
    if (queue->back == queue->back_limit)
        queue->back -= POOL__CAPACITY;
    if (queue->back_limit - queue->back > POOL__LOOK_AHEAD)
        pool__prefetch_to_write(queue->back + POOL__LOOK_AHEAD);
    return 0;
}

/* Makes `front` the first slot of a queue that is not empty. */
static pool__slot *pool__reach_front(pool__queue *queue) {
    if (queue->front == queue->front_limit)
        queue->front -= POOL__CAPACITY;
    return queue->front;
}

//> into put end
pool__slot *back_limit, *ring;
size_t takes_seen;

//> into take end
pool__slot *front_limit;
